// Every link works without this script. It shows one view at a time, and keeps both panes in step.
"use strict";
const views = [...document.querySelectorAll(".view")];
const target = (link) => document.getElementById(link.hash.slice(1));
const marksOf = (link) => [...view.querySelectorAll(`[data-places~="${link.hash.slice(1)}"]`)];
const chosenRow = () => view.querySelector("tr.chosen");
const tools = document.getElementById("tools");
const ZOOM_STEP = 1.25;
let view;
// The highlight that is handing the focus to its row, and must stay in sight.
let clicked;

// A browser may refuse storage; the page then works without it.
function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(`fieldwright:${key}`));
  } catch {
    return null;
  }
}

function keep(storage, key, value) {
  try {
    window[storage].setItem(`fieldwright:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

const placeKey = () => `${location.pathname}#${view.id}`;
const stops = () => [...view.querySelectorAll(view.id === "index" ? "tbody a" : "tbody tr")];

function route() {
  const wanted = target(location);
  const last = view;
  document.querySelector(":popover-open")?.hidePopover();
  view = wanted?.closest(".view") ?? views[0];
  for (const other of views) other.hidden = other !== view;
  const cameFrom = last && view.querySelector(`tbody a[href="#${last.id}"]`);
  const left = stops()[recall("sessionStorage", placeKey()) ?? -1];
  const focus = wanted?.matches("tr") ? wanted : (cameFrom ?? left ?? (last && view.querySelector("h1")));
  dispatchEvent(new Event("view"));
  // After a link the browser itself moves the focus, and that must come first.
  focus?.focus();
  setTimeout(() => document.activeElement === document.body && focus?.focus());
}

// Lights up a row and its highlights, and brings `shown`, or else the first of them, into sight.
function choose(row, shown) {
  for (const old of view.querySelectorAll(".chosen")) old.classList.remove("chosen");
  const marks = [...row.querySelectorAll("a.place")].flatMap(marksOf);
  for (const element of [row, ...marks]) element.classList.add("chosen");
  dispatchEvent(new Event("choice"));
  row.scrollIntoView({ block: "nearest" });
  shown ??= marks[0];
  if (!shown) return;
  shown.closest("details")?.setAttribute("open", "");
  const [box, pane] = [shown, shown.closest(".sheets")].map((element) => element.getBoundingClientRect());
  const isInSight = box.top >= pane.top + 24 && box.bottom <= pane.bottom - 24;
  const isWhole = box.left >= pane.left && box.right <= pane.right;
  shown.scrollIntoView({ block: isInSight ? "nearest" : "center", inline: isWhole ? "nearest" : "center" });
}

function step(by) {
  const all = stops();
  const current = all.findIndex((stop) => stop.contains(document.activeElement) || stop === chosenRow());
  all[current < 0 ? 0 : current + by]?.focus();
}

function zoom(factor) {
  const sheets = view.querySelector(".sheets");
  const scale = Number(sheets.style.getPropertyValue("--zoom") || 1) * factor;
  sheets.style.setProperty("--zoom", Math.min(8, Math.max(0.5, scale)));
  if (chosenRow()) choose(chosenRow());
}

// The chosen field's steps come into sight. With the focus, the arrow keys scroll the plan.
function showPlan(plan) {
  plan.focus();
  const path = chosenRow()?.dataset.path ?? "";
  for (const block of plan.querySelectorAll("[data-path]")) {
    const own = block.dataset.path;
    const isChosen = path === own || path.startsWith(`${own}[`) || path.startsWith(`${own}.`);
    block.classList.toggle("current", isChosen);
    if (isChosen) block.scrollIntoView({ block: "start" });
  }
}

function followMark(mark) {
  // Fields may share a highlight; it then leads back to the one that is chosen.
  const row = mark.matches(".chosen") ? chosenRow() : target(mark);
  clicked = mark;
  row.focus({ preventScroll: true });
  clicked = undefined;
}

function followRow(row, within) {
  const [mark] = [...within.querySelectorAll("a.place")].flatMap(marksOf);
  choose(row, mark);
}

// The boxes on a scan are in its own pixels.
function fitLayer(scan) {
  const [layer, frame] = [scan.nextElementSibling, Number(scan.dataset.frame)];
  layer.style.width = `${(100 * frame) / scan.naturalWidth}%`;
  layer.style.height = `${(100 * frame) / scan.naturalHeight}%`;
  layer.hidden = false;
}

for (const scan of document.querySelectorAll("[data-frame]")) {
  if (scan.naturalWidth > 0) fitLayer(scan);
  else scan.addEventListener("load", () => fitLayer(scan));
}

history.scrollRestoration = "manual";
addEventListener("hashchange", route);
addEventListener("toggle", (event) => event.target.matches(":popover-open") && showPlan(event.target), true);

addEventListener("focusin", (event) => {
  const at = stops().indexOf(event.target);
  if (at < 0) return;
  keep("sessionStorage", placeKey(), at);
  if (event.target.matches("tr")) choose(event.target, clicked);
  else event.target.closest("tr").scrollIntoView({ block: "nearest" });
});

addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const row = event.target.closest("tbody tr");
  if (link?.matches(".mark")) {
    event.preventDefault();
    // A drag over a highlight selects its words.
    if (event.detail === 0 || getSelection().isCollapsed) followMark(link);
  } else if (link?.matches(".place")) {
    event.preventDefault();
    const [mark] = marksOf(link);
    choose(row, mark);
    mark.focus({ preventScroll: true });
  } else if (row && !link && view.id === "index") {
    row.querySelector("a").click();
  } else if (row && !link) {
    followRow(row, event.target.closest(".candidate") ?? row);
  }
});

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, select");
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || isTyping) return;
  if (view.querySelector(":popover-open")) return;
  const isInTable = event.target.closest("tbody") !== null;
  const by = { j: 1, k: -1, ...(isInTable && { ArrowDown: 1, ArrowUp: -1 }) }[event.key];
  const keyed = [view.querySelector("header"), chosenRow(), tools].flatMap((part) => [
    ...(part?.querySelectorAll("[data-key]") ?? []),
  ]);
  const link = event.key === "Enter" && event.target.matches("tr")
    ? event.target.querySelector("a.place")
    : keyed.find((other) => other.dataset.key === event.key && other.checkVisibility());
  if (!by && !link) return;
  event.preventDefault();
  if (by) step(by);
  else link.click();
});
