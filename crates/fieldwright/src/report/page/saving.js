// What a person has decided, as truth.jsonl and as a ledger. `work` is one document's decisions:
// `cells` has a value or null by path, `lists` is "confirmed" or "absent" by path, and `added` and `removed` count items.
const cellPath = (list, index, column) => `${list.path}[${index}]${column.suffix}`;
const isDecided = (work, path) => Object.hasOwn(work.cells, path);
const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);
const valueAt = (work, path, found) => (isDecided(work, path) ? work.cells[path] : (found ?? null));

// The indexes of a list's items, with those added and without those removed.
function itemsOf(work, list) {
  const count = own(work.lists, list.path) === "absent" ? 0 : list.items.length + (own(work.added, list.path) ?? 0);
  return [...Array(count).keys()].filter((index) => !own(work.removed, `${list.path}[${index}]`));
}

const itemValue = (work, list, index, at) => valueAt(work, cellPath(list, index, list.columns[at]), list.items[index]?.[at]);

// A list counts only as a whole: it says how many items there are.
function isSettled(work, field) {
  if (!field.columns) return isDecided(work, field.path);
  const isDone = (index) => field.columns.every((column, at) =>
    isDecided(work, cellPath(field, index, column)) || itemValue(work, field, index, at) === null);
  const items = itemsOf(work, field);
  const isTouched = (index) => field.columns.some((column) => isDecided(work, cellPath(field, index, column)));
  return Boolean(own(work.lists, field.path)) || (items.length > 0 && items.every((index) => isDone(index) && isTouched(index)));
}

function listJson(work, list) {
  const item = (index) => {
    const cells = list.columns.map((column, at) => [column, itemValue(work, list, index, at)]);
    const known = cells.filter(([column, value]) => value !== null || isDecided(work, cellPath(list, index, column)));
    const members = known.map(([column, value]) => [column.suffix.slice(1), valueJson(column.type, value)]);
    if (cells.every(([, value]) => value === null)) return [];
    return list.columns[0].suffix ? jsonObject(members) : members[0][1];
  };
  const items = itemsOf(work, list).flatMap(item);
  return items.length > 0 ? `[${items.join(",")}]` : "null";
}

function nested(entries) {
  const groups = new Map();
  for (const [[key, ...rest], json] of entries) groups.set(key, [...(groups.get(key) ?? []), [rest, json]]);
  return jsonObject([...groups].map(([key, inner]) => [key, inner[0][0].length > 0 ? nested(inner) : inner[0][1]]));
}

// None unless something is confirmed.
function truthLine({ form, work }) {
  const entries = form.fields.filter((field) => isSettled(work, field)).map((field) => {
    const json = field.columns ? listJson(work, field) : valueJson(field.type, work.cells[field.path]);
    // An absent member says nothing of the object around it.
    return [json === "null" ? [field.path] : field.keys, json];
  });
  const segment = form.segment ? [["segment", JSON.stringify(form.segment)]] : [];
  const members = [["doc", JSON.stringify(form.doc)], ...segment, ...Object.entries(form.options), ["fields", nested(entries)]];
  return entries.length > 0 ? `${jsonObject(members)}\n` : "";
}

const safeText = (text) => (/^[\t\r]|^\s*[=+\-@]/.test(text) ? `'${text}` : text);
const quoted = (cell) => (/[",\n\r;\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

// A row's cells by the name of their column, and apart from them the currencies.
function putCell(row, name, type, value) {
  const [amount, currency] = value?.split(" ") ?? [];
  const isNumber = ["integer", "decimal", "money"].includes(type);
  row.values.set(name, isNumber ? (amount ?? "") : safeText(value ?? ""));
  if (type === "money") row.currencies.set(`${name}.currency`, currency ?? "");
}

function ledgerRows({ form, work }, byItemOf) {
  const list = form.fields.find((field) => field.columns && field.path === byItemOf);
  const items = list ? itemsOf(work, list) : [];
  const settled = form.fields.filter((field) => isSettled(work, field)).length;
  const reviewed = settled === 0 ? "no" : settled === form.fields.length ? "yes" : "partly";
  return (items.length > 0 ? items : [undefined]).map((index) => {
    const row = { form, reviewed, values: new Map(), currencies: new Map() };
    for (const field of form.fields) {
      if (field === list) {
        const value = (at) => (index === undefined ? null : itemValue(work, list, index, at));
        list.columns.forEach((column, at) => putCell(row, list.path + column.suffix, column.type, value(at)));
      } else if (field.columns) {
        row.values.set(field.path, listJson(work, field).replace(/^null$/, ""));
      } else {
        putCell(row, field.path, field.type, valueAt(work, field.path, field.value));
      }
    }
    return row;
  });
}

// The columns of `extract --format csv`, and `reviewed`.
function ledger(documents, byItemOf, hasContract) {
  const rows = documents.flatMap((document) => ledgerRows(document, byItemOf));
  const names = (kind) => [...new Set(rows.flatMap((row) => [...row[kind].keys()]))];
  const [values, currencies] = [names("values"), names("currencies")];
  const before = ["source", "status", ...(hasContract ? ["contract"] : []), ...(rows.some((row) => row.form.segment) ? ["segment"] : [])];
  const after = [...(rows.some((row) => row.form.repeats) ? ["repeats"] : []), "reviewed"];
  const column = (name) => ([...before, ...after].includes(name) ? `data.${name}` : name);
  const cells = ({ form, reviewed, ...row }) => {
    const about = (name) => safeText({ ...form, source: form.doc, segment: form.place, reviewed }[name] ?? "");
    const found = [...values.map((name) => row.values.get(name)), ...currencies.map((name) => row.currencies.get(name))];
    return [...before.map(about), ...found.map((cell) => cell ?? ""), ...after.map(about)];
  };
  const header = [...before, ...values.map(column), ...currencies, ...after].map(safeText);
  return [header, ...rows.map(cells)].map((row) => `${row.map(quoted).join(",")}\n`).join("");
}

function download(name, text, type) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.click();
}
