// What a person types or selects, as a value of a field's type. Nothing is guessed: doubt is an error.
const LANGUAGES = ["en", "de", "fr", "es", "it", "nl", "pt"];
const SYMBOLS = { "€": "EUR", "£": "GBP" };
const two = (number) => String(number).padStart(2, "0");

function refuse(why) {
  throw new RangeError(why);
}

// "1.204,50", "1 204.50" and "(12.50)". `isCopied`: a document may write a thousand as "1.204".
function readNumber(text, isCopied) {
  const found = text.match(/^([^\d]*?)([.,]?\d(?:[\d.,'’\s]*\d)?)([^\d]*)$/u) ?? refuse("Write one number, such as 1204.50");
  const [, before, written, after] = found;
  const sign = /[-−–]/.test(before) || /^\s*[-−–]/.test(after) || (before.includes("(") && after.includes(")"));
  // "5 6" is two numbers, and "3k" is not three.
  if (/\s(?!\d{3}(?!\d))/u.test(written) || /^\s?(k|m|mn|mio|bn)\b/i.test(after)) refuse("Write one number in full, such as 1204.50");
  const digits = written.replace(/['’\s]/gu, "");
  if (/^[1-9]\d{0,2},\d{3}$/.test(digits) || (isCopied && /^[1-9]\d{0,2}\.\d{3}$/.test(digits))) {
    refuse(`Is that ${digits.replace(/[.,]/, "")} or ${digits.replace(",", ".")}? Write the one that is meant`);
  }
  const last = digits.match(/[.,](?=\d*$)/)?.[0];
  const hasFraction = last && digits.split(last).length === 2;
  const [whole, fraction] = hasFraction ? digits.split(last) : [digits];
  if (!/^(\d*|\d{1,3}([.,])(\d{2,3}\2)*\d{3})$/.test(whole)) refuse("Write a number such as 1204.50");
  const integer = whole.replace(/[.,]/g, "").replace(/^0+/, "") || "0";
  return `${sign ? "-" : ""}${integer}${fraction ? `.${fraction}` : ""}`;
}

function readMoney(text, isCopied, earlier) {
  const code = /(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])/;
  const currency = text.match(code)?.[0] ?? SYMBOLS[text.match(/[€£]/)?.[0]] ?? earlier?.match(code)?.[0];
  return [readNumber(text, isCopied), currency].filter(Boolean).join(" ");
}

function monthOf(word) {
  const plain = (name) => name.toLowerCase().normalize("NFD").replace(/[^a-z]/g, "");
  const names = (month) => LANGUAGES.map((tag) => new Date(2001, month, 15).toLocaleString(tag, { month: "long" }));
  const fits = (month) => plain(word).length >= 3 && names(month).some((name) => plain(name).startsWith(plain(word)));
  const months = [...Array(12).keys()].filter(fits);
  return months.length === 1 ? months[0] + 1 : undefined;
}

function readDate(text) {
  const asked = "Write the date as year-month-day, such as 2026-04-17";
  const numbers = text.match(/\d+/g) ?? [];
  const named = (text.match(/\p{L}+/gu) ?? []).map(monthOf).find(Boolean);
  const year = numbers.find((digits) => digits.length === 4) ?? refuse(asked);
  const rest = numbers.filter((digits) => digits !== year).map(Number);
  if (rest.length !== (named ? 1 : 2)) refuse(asked);
  let [month, day] = named ? [named, rest[0]] : rest;
  if (!named && numbers[0] !== year) {
    if (month <= 12 && day <= 12 && month !== day) refuse(`Either number could be the month. ${asked}`);
    if (month > 12) [month, day] = [day, month];
  }
  const date = `${year}-${two(month)}-${two(day)}`;
  const moment = new Date(`${date}T00:00:00Z`);
  return !isNaN(moment) && moment.toISOString().startsWith(date) ? date : refuse("There is no such day");
}

function readTime(text) {
  const [, hour, minute, second] = text.match(/^([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/)
    ?? refuse("Write the time as 14:30");
  return `${two(hour)}:${minute}:${second ?? "00"}`;
}

function readJson(text) {
  try {
    JSON.parse(text);
    return text;
  } catch {
    return refuse("Write it as JSON");
  }
}

const READERS = {
  decimal: readNumber,
  money: readMoney,
  date: readDate,
  time: readTime,
  object: readJson,
  list: readJson,
  integer: (text, isCopied) => readNumber(text, isCopied).match(/^(-?\d+)(\.0+)?$/)?.[1] ?? refuse("Write a whole number"),
  boolean: (text) => ({ yes: "true", true: "true", no: "false", false: "false" })[text.toLowerCase()]
    ?? refuse("Write yes or no"),
  duration: (text) => (/^P(?=.*\d)(\d+[YMWD])*(T(\d+[HMS])+)?$/.test(text) ? text : refuse("Write a length such as P30D or PT2H")),
  datetime(text) {
    const [, day, time, offset] = text.match(/^(.+)[T ](\d[\d:.]+)(Z|[+-]\d\d:\d\d)?$/) ?? refuse("Write it as 2026-04-17 14:30");
    return `${readDate(day)}T${readTime(time)}${offset?.replace("Z", "+00:00") ?? ""}`;
  },
};

// The value as an artifact prints it. It throws a RangeError that says how to write it.
function readValue({ type, values }, written, isCopied, earlier) {
  const text = written.trim() || refuse("Write a value, or mark the field as absent");
  if (type !== "enum") return READERS[type]?.(text, isCopied, earlier) ?? text;
  return values.find((member) => member.toLowerCase() === text.toLowerCase()) ?? refuse(`Write one of: ${values.join(", ")}`);
}

// JSON is put together as text, so that an amount keeps its digits.
const jsonObject = (members) => `{${members.map(([key, json]) => `${JSON.stringify(key)}:${json}`).join(",")}}`;

function valueJson(type, value) {
  if (value === null || ["integer", "decimal", "boolean", "object", "list"].includes(type)) return String(value);
  const [amount, currency] = value.split(" ");
  return JSON.stringify(type === "money" ? { amount, currency } : value);
}
