// Every link works without this script. It shows one view at a time, and keeps both panes in step.
"use strict";
const views = [...document.querySelectorAll(".view")];
const target = (link) => document.getElementById(link.hash.slice(1));
const marksOf = (link) => [...view.querySelectorAll(`[data-places~="${link.hash.slice(1)}"]`)];
let view;
// The highlight that is handing the focus to its row, and must stay in sight.
let clicked;

function route() {
  const wanted = target(location);
  const last = view;
  view = wanted?.closest(".view") ?? views[0];
  for (const other of views) other.hidden = other !== view;
  if (wanted?.matches("tr")) choose(wanted);
  else if (last) (view.querySelector(`tbody a[href="#${last.id}"]`) ?? view.querySelector("h1")).focus();
}

// Lights up a row and its highlights, and brings `shown`, or else the first of them, into sight.
function choose(row, shown) {
  for (const old of view.querySelectorAll(".chosen")) old.classList.remove("chosen");
  const marks = [...row.querySelectorAll("a.place")].flatMap(marksOf);
  for (const element of [row, ...marks]) element.classList.add("chosen");
  row.scrollIntoView({ block: "nearest" });
  shown ??= marks[0];
  if (!shown) return;
  shown.closest("details")?.setAttribute("open", "");
  const [box, pane] = [shown, shown.closest(".sheets")].map((element) => element.getBoundingClientRect());
  const isInSight = box.top >= pane.top + 24 && box.bottom <= pane.bottom - 24;
  shown.scrollIntoView({ block: isInSight ? "nearest" : "center", inline: "nearest" });
}

function step(by) {
  const rows = [...view.querySelectorAll("tbody tr")];
  const current = document.activeElement.closest("tbody tr") ?? view.querySelector("tr.chosen");
  const next = rows[current ? rows.indexOf(current) + by : 0];
  (view.id === "index" ? next?.querySelector("a") : next)?.focus();
}

addEventListener("hashchange", route);

// With the focus, the arrow keys scroll the plan.
addEventListener("toggle", (event) => event.target.matches(":popover-open") && event.target.focus(), true);

addEventListener("focusin", (event) => {
  if (event.target.matches?.(".values tr")) choose(event.target, clicked);
});

addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const row = event.target.closest("tbody tr");
  if (link?.matches(".mark")) {
    event.preventDefault();
    clicked = link;
    target(link).focus({ preventScroll: true });
    clicked = undefined;
  } else if (link?.matches(".place")) {
    event.preventDefault();
    const [mark] = marksOf(link);
    choose(row, mark);
    mark.focus({ preventScroll: true });
  } else if (row && !link && view.id === "index") {
    row.querySelector("a").click();
  }
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || view.querySelector(":popover-open")) return;
  const isInTable = event.target.closest("tbody") !== null;
  const by = { j: 1, k: -1, ...(isInTable && { ArrowDown: 1, ArrowUp: -1 }) }[event.key];
  const link = event.key === "Enter" && event.target.matches("tr")
    ? event.target.querySelector("a.place")
    : [...view.querySelectorAll("[data-key]")].find((other) => other.dataset.key === event.key);
  if (!by && !link) return;
  event.preventDefault();
  if (by) step(by);
  else link.click();
});

route();
