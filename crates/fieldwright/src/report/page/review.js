// Confirming and correcting. Decisions are kept in the browser under the artifact's hash.
const [editor, entry, said, kindChoice, rowChoice] = ["editor", "entry", "said", "kind", "rows"].map((id) => document.getElementById(id));
const documents = new Map(views.filter((it) => it.dataset.form).map((it) => {
  const form = JSON.parse(it.dataset.form);
  const key = `${form.hash}:${form.doc}`;
  return [it, { form, key, work: { cells: {}, lists: {}, added: {}, removed: {}, ...recall("localStorage", key) } }];
}));
const inOrder = [...documents.values()].sort((one, other) => one.form.number - other.form.number);
const contracts = [...new Set(inOrder.map(({ form }) => form.contract))];
const current = () => documents.get(view);
const say = (message) => (said.textContent = message);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
// The cell that the editor is open for, and the words that were copied into it.
let editing;

// What a row stands for. A list's own row has no `kind`; a part of a value that is edited whole leads to that value.
function cellOf(row) {
  const path = row?.dataset.path;
  const isIn = (outer) => path === outer || path?.startsWith(`${outer}[`) || path?.startsWith(`${outer}.`);
  const field = current()?.form.fields.find((other) => isIn(other.path));
  if (!field?.columns) return field && { field, path: field.path, kind: field, found: field.value };
  if (path === field.path) return { field, path };
  const index = parseInt(path.slice(field.path.length + 1));
  const at = field.columns.findIndex((column) => isIn(cellPath(field, index, column)));
  const kind = field.columns[at];
  return { field, index, kind, path: kind && cellPath(field, index, kind), found: field.items[index]?.[at] ?? null };
}

// Gives every cell of every item a row, also those that a person added.
function addRows({ form, work }) {
  const body = view.querySelector(".values tbody");
  const rows = new Map([...(body?.rows ?? [])].map((row) => [row.dataset.path, row]));
  const isUnder = (row, path) => row?.dataset.path.startsWith(`${path}[`);
  for (const list of form.fields.filter((field) => field.columns)) {
    let last = rows.get(list.path);
    for (let index = 0; index < list.items.length + (own(work.added, list.path) ?? 0); index++) {
      while (last.nextElementSibling?.dataset.path.startsWith(`${list.path}[${index}]`)) last = last.nextElementSibling;
      list.columns.forEach((column, at) => {
        const path = cellPath(list, index, column);
        if (rows.has(path)) return;
        const row = make("tr", { className: "absent added", tabIndex: 0 });
        row.dataset.path = path;
        row.append(make("th", { scope: "row", textContent: path }), make("td", { colSpan: 3 }));
        row.cells[1].append(make("bdi", { className: "value", textContent: list.items[index]?.[at] ?? "" }));
        last.after(row);
        last = row;
      });
    }
    while (isUnder(last.nextElementSibling, list.path)) last.nextElementSibling.remove();
  }
}

// The class and the words for what was decided about a row.
function verdictOn(row, work) {
  const { field, index, kind, path, found } = cellOf(row) ?? {};
  if (index !== undefined && !itemsOf(work, field).includes(index)) return ["struck", "removed"];
  if (!field || (!kind && index !== undefined)) return [];
  if (!kind) {
    if (own(work.lists, path) === "absent") return ["struck", "absent"];
    if (isSettled(work, field)) return ["confirmed", `✓ ${plural(itemsOf(work, field).length, "item")}`];
    return isTouched(work, field) ? ["waiting", "confirm this row to save the list"] : [];
  }
  if (!isDecided(work, path)) return index !== undefined && found !== null && isSettled(work, field) ? ["confirmed", "✓"] : [];
  if (work.cells[path] === null) return ["struck", "absent"];
  return work.cells[path] === found ? ["confirmed", "✓"] : ["struck", `✓ ${work.cells[path]}`];
}

function isTouched(work, list) {
  return [work.cells, work.removed].flatMap(Object.keys).some((path) => path.startsWith(`${list.path}[`));
}

function draw() {
  for (const [{ id }, { form, work }] of view.id === "index" ? documents : []) {
    const settled = form.fields.filter((field) => isSettled(work, field)).length;
    view.querySelector(`[data-progress="${id}"]`).textContent = settled ? `${settled} of ${form.fields.length}` : "";
  }
  if (!current()) return;
  addRows(current());
  for (const row of view.querySelectorAll(".values tbody tr")) {
    const [state, words] = verdictOn(row, current().work);
    row.dataset.state = state ?? "";
    row.querySelector(".verdict")?.remove();
    if (words) row.cells[1].append(make("bdi", { className: "verdict", textContent: words }));
  }
}

function showActions() {
  const cell = cellOf(chosenRow());
  const has = { document: current(), field: cell?.path, cell: cell?.kind, list: cell?.field.columns, item: cell?.index !== undefined };
  for (const button of tools.querySelectorAll("[data-needs]")) {
    const { needs } = button.dataset;
    button.hidden = !current() || (["list", "item"].includes(needs) && !has[needs]);
    button.disabled = !has[needs];
  }
}

function change(edit) {
  const { work, key } = current();
  edit(work);
  say(keep("localStorage", key, work) ? "" : "This browser keeps nothing: save before you close or reload the page.");
  draw();
  chosenRow()?.focus();
}

const decide = (cell, value) => change((work) => (work.cells[cell.path] = value));

function openEditor(cell, text, isCopied) {
  editing = { cell, copied: isCopied ? text : undefined };
  editor.querySelector("label").textContent = cell.path;
  const members = cell.kind.type === "boolean" ? ["yes", "no"] : cell.kind.values;
  editor.querySelector("datalist").replaceChildren(...members.map((value) => make("option", { value })));
  editor.hidden = false;
  entry.value = text;
  entry.focus();
  entry.select();
  entered();
}

function closeEditor() {
  editor.hidden = true;
  editing = undefined;
  say("");
}

// The editor's text as a value, or nothing. Either way the person reads what would be kept.
function entered() {
  const { cell, copied } = editing;
  try {
    const value = readValue(cell.kind, entry.value, entry.value === copied, cell.found);
    say(`Enter keeps ${value}`);
    return value;
  } catch (error) {
    say(error.message);
  }
}

function confirmField(work, field) {
  if (field.columns && itemsOf(work, field).length > 0) work.lists[field.path] = "confirmed";
  else if (!field.columns && field.value !== null && !isDecided(work, field.path)) work.cells[field.path] = field.value;
}

const ACTIONS = {
  confirm(cell) {
    const { work } = current();
    const isEmpty = cell.kind ? valueAt(work, cell.path, cell.found) === null : itemsOf(work, cell.field).length === 0;
    if (isEmpty) return say("There is no value to confirm. Enter one, or mark it as absent.");
    if (cell.kind) decide(cell, valueAt(work, cell.path, cell.found));
    else change(() => confirmField(work, cell.field));
    step(1);
  },
  confirmAll: () => change((work) => current().form.fields.forEach((field) => confirmField(work, field))),
  edit: (cell) => openEditor(cell, valueAt(current().work, cell.path, cell.found) ?? ""),
  pick(cell) {
    const take = (text) => openEditor(cell, text, true);
    const text = selectedText();
    stopPicking();
    return text ? take(text) : startPicking(take);
  },
  use(cell, { dataset }) {
    if (dataset.value === undefined) openEditor(cell, dataset.text, true);
    else decide(cell, dataset.value);
  },
  absent: (cell) => (cell.kind ? decide(cell, null) : change((work) => (work.lists[cell.path] = "absent"))),
  undo: ({ field, path, index, kind }) => change((work) => {
    const isUndone = (other) => other === path || other === `${field.path}[${index}]` || (!kind && other.startsWith(`${path}[`));
    for (const part of Object.values(work)) Object.keys(part).filter(isUndone).forEach((other) => delete part[other]);
    delete work.lists[field.path];
  }),
  add({ field }) {
    change((work) => {
      work.added[field.path] = (own(work.added, field.path) ?? 0) + 1;
      delete work.lists[field.path];
    });
    const first = cellPath(field, itemsOf(current().work, field).at(-1), field.columns[0]);
    stops().find((row) => row.dataset.path === first).focus();
  },
  remove: ({ field, index }) => change((work) => (work.removed[`${field.path}[${index}]`] = true)),
  cancel() {
    closeEditor();
    chosenRow()?.focus();
  },
  larger: () => zoom(ZOOM_STEP),
  smaller: () => zoom(1 / ZOOM_STEP),
  saveTruth() {
    const alike = inOrder.filter(({ form }) => kindChoice.hidden || form.contract === kindChoice.value);
    const lines = alike.map(truthLine).filter(Boolean);
    if (lines.length === 0) return say("Nothing is confirmed yet.");
    const name = kindChoice.hidden ? "truth.jsonl" : `truth-${kindChoice.value}.jsonl`;
    download(name, lines.join(""), "application/jsonl");
    const waiting = alike.flatMap(({ form, work }) => form.fields.filter((it) => isTouched(work, it) && !isSettled(work, it)));
    const lacks = waiting.length > 0 ? ` It lacks ${plural(waiting.length, "list")} that you changed and did not confirm.` : "";
    say(`Saved ${name}, with ${plural(lines.length, "document")}.${lacks}`);
  },
  saveLedger() {
    download("ledger.csv", ledger(inOrder, rowChoice.value, contracts.length > 1), "text/csv");
    say(`Saved ledger.csv, with ${plural(inOrder.length, "document")}.`);
  },
};

addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (button) ACTIONS[button.dataset.action](cellOf(button.closest("tr") ?? chosenRow()), button);
});
// A button leaves the focus on its row, and the selected words selected.
tools.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
entry.addEventListener("input", () => {
  editing.copied = undefined;
  entered();
});
editor.addEventListener("keydown", (event) => event.key === "Escape" && ACTIONS.cancel());
editor.addEventListener("submit", (event) => {
  event.preventDefault();
  const [{ cell }, value] = [editing, entered()];
  if (value === undefined) return;
  closeEditor();
  decide(cell, value);
});
addEventListener("choice", () => {
  if (editing && cellOf(chosenRow())?.path !== editing.cell.path) closeEditor();
  showActions();
});
addEventListener("view", () => {
  closeEditor();
  kindChoice.value = current()?.form.contract ?? kindChoice.value;
  draw();
  showActions();
});
// Another tab may show the same results.
addEventListener("storage", ({ key }) => {
  const changed = inOrder.find((other) => `fieldwright:${other.key}` === key);
  if (changed) Object.assign(changed.work, recall("localStorage", changed.key)) && draw();
});

const lists = new Set(inOrder.flatMap(({ form }) => form.fields.filter((field) => field.columns).map((field) => field.path)));
rowChoice.append(...[...lists].map((value) => make("option", { value, textContent: `By ${value}` })));
kindChoice.append(...contracts.filter(Boolean).map((value) => make("option", { value, textContent: value })));
[tools.hidden, rowChoice.hidden, kindChoice.hidden] = [false, lists.size === 0, kindChoice.length < 2];
document.body.classList.add("scripted");
route();
