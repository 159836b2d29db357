// Selecting words of the document with the keyboard.
let picking;

function selectedText() {
  const selection = getSelection();
  const isInDocument = selection.rangeCount > 0 && view.querySelector(".sheets").contains(selection.anchorNode);
  return isInDocument ? selection.getRangeAt(0).toString().replace(/\s+/g, " ").trim() : "";
}

// A range for each word that is shown. A word may run on across the edge of a highlight.
function wordRanges() {
  const words = [];
  for (const sheet of view.querySelectorAll(".text, .words")) {
    if (!sheet.checkVisibility()) continue;
    const walker = document.createTreeWalker(sheet, NodeFilter.SHOW_TEXT);
    let goesOn = false;
    for (let node; (node = walker.nextNode()); goesOn = /\S$/.test(node.data)) {
      for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
        if (!goesOn || index > 0) words.push(new Range()) && words.at(-1).setStart(node, index);
        words.at(-1).setEnd(node, index + word.length);
      }
    }
  }
  return words;
}

// The word whose box is nearest to `box`, of those that `fits` accepts. A line counts for more than a column.
function nearestWord(box, fits) {
  let [best, least] = [undefined, Infinity];
  picking.words.forEach((word, at) => {
    const other = word.getBoundingClientRect();
    const distance = 20 * Math.abs(other.top - box.top) + Math.abs(other.left - box.left);
    if (distance < least && fits(other)) [best, least] = [at, distance];
  });
  return best;
}

function showPick() {
  const { words, from, to } = picking;
  const [first, last] = [words[Math.min(from, to)], words[Math.max(from, to)]];
  getSelection().setBaseAndExtent(first.startContainer, first.startOffset, last.endContainer, last.endOffset);
  const sheets = view.querySelector(".sheets");
  const [box, pane] = [words[to].getBoundingClientRect(), sheets.getBoundingClientRect()];
  if (box.top < pane.top || box.bottom > pane.bottom) sheets.scrollTop += box.top - pane.top - pane.height / 2;
  if (box.left < pane.left || box.right > pane.right) sheets.scrollLeft += box.left - pane.left - pane.width / 2;
  say(`“${selectedText()}”. Arrows move, Shift takes more words, Enter keeps them, Esc cancels.`);
}

// It starts at the chosen field's highlight. `take` gets the words.
function startPicking(take) {
  picking = { words: wordRanges(), take };
  if (picking.words.length === 0) return stopPicking("The document has no text to select.");
  const mark = view.querySelector(".mark.chosen");
  picking.from = picking.to = mark ? nearestWord(mark.getBoundingClientRect(), () => true) : 0;
  showPick();
}

function stopPicking(message = "") {
  picking = undefined;
  say(message);
}

addEventListener("mousedown", (event) => picking && !tools.contains(event.target) && stopPicking());
addEventListener("view", () => picking && stopPicking());

addEventListener("keydown", (event) => {
  if (!picking || event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
  event.preventDefault();
  const { words, to, take } = picking;
  const box = words[to].getBoundingClientRect();
  const middle = (box.top + box.bottom) / 2;
  const move = {
    ArrowLeft: () => Math.max(to - 1, 0),
    ArrowRight: () => Math.min(to + 1, words.length - 1),
    ArrowUp: () => nearestWord(box, (other) => other.bottom < middle) ?? to,
    ArrowDown: () => nearestWord(box, (other) => other.top > middle) ?? to,
  }[event.key];
  if (move) {
    picking.to = move();
    if (!event.shiftKey) picking.from = picking.to;
    return showPick();
  }
  const text = selectedText();
  stopPicking();
  getSelection().removeAllRanges();
  if (event.key === "Enter") take(text);
}, true);
