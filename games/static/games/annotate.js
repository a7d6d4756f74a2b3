// The annotator's page. It knows no rule: it gathers a line of text, and the server draws the rest.

import { patch } from "./patch.js";
import { Queue } from "./queue.js";
import { showCurrent } from "./sheet.js";

const PREVIEW_AFTER_MS = 40;
const byId = (id) => document.getElementById(id);
const [form, line] = [byId("entry"), byId("line")];
const queue = new Queue(form.dataset.revision, form.csrfmiddlewaretoken.value, queueMoved);
const touch = matchMedia("(pointer: coarse)").matches; // there, focus would raise a keyboard over the board

let chosen = null; // the place of the turn that is being amended
let mending = null; // the refused entry whose text is in the line
let previews = 0;

function draw(html) {
  for (const fresh of new DOMParser().parseFromString(html, "text/html").body.children) {
    // What is said is said afresh, so that a screen reader reads all of it.
    if (fresh.id === "said") byId("said").replaceChildren();
    patch(byId(fresh.id), fresh);
  }
}

async function preview() {
  const ticket = ++previews;
  await new Promise((wake) => setTimeout(wake, PREVIEW_AFTER_MS));
  if (ticket !== previews || (queue.entries.length && !mending)) return;
  const query = new URLSearchParams({ line: line.value, chosen: chosen ?? "" });
  const response = await fetch(`?${query}`).catch(() => null);
  const html = response?.ok && !response.redirected && (await response.text());
  if (html && ticket === previews) draw(html);
}

function queueMoved(html) {
  if (html) {
    previews++;
    draw(html);
  }
  // A line that is half typed is left alone; the refused turn comes back once it is entered.
  if (queue.refused && !mending && !line.value) {
    const bareSign = /^[!+-]*\s*$/.test(queue.refused.fields.line);
    if (bareSign && queue.entries.length === 1) return queue.dropRefused(); // nothing to mend
    mending = queue.refused;
    chosen = mending.fields.chosen === "" ? null : mending.fields.chosen;
    line.value = mending.fields.line;
  }
  const waiting = queue.entries.filter((entry) => entry !== mending);
  const why = queue.trouble ?? (queue.refused && waiting.length ? "refused" : null);
  byId("waiting").hidden = !why;
  for (const reason of byId("waiting").querySelectorAll("p")) reason.hidden = reason.id !== why;
  const item = ({ fields }) => Object.assign(document.createElement("li"), { textContent: fields.line || "↵" });
  byId("waiting").lastElementChild.replaceChildren(...waiting.map(item));
  markChosen();
  if (html) showCurrent();
  if (line.value) preview();
}

function send(text, action = "enter", place = chosen) {
  const [fields, mended] = [{ line: text, action, chosen: place ?? "" }, mending];
  [line.value, chosen, mending] = ["", null, null];
  previews++;
  if (mended) queue.mend(fields);
  else queue.add(fields);
}

function type(text) {
  line.value = text;
  preview();
}

const turnButtons = () => [...byId("sheet").querySelectorAll("[data-turn]")];

// Places shift as turns are saved, so none is chosen while any is on its way.
function choose(place) {
  if (queue.entries.length) return;
  chosen = turnButtons()[place] ? place : null;
  type(turnButtons()[chosen]?.dataset.typed ?? "");
  markChosen();
  showCurrent();
}

function markChosen() {
  turnButtons().forEach((button, place) => (button.closest("tr").ariaCurrent = place === chosen ? "step" : null));
  byId("amending").hidden = chosen === null;
  byId("chosen").textContent = chosen + 1;
}

const untouched = () => line.value === (turnButtons()[chosen]?.dataset.typed ?? "");

// What was typed before the sign names the words that are challenged, or the challenger.
const challenge = (sign) => send(`${sign} ${untouched() || mending?.fields.line === line.value ? "" : line.value}`);

function cancel() {
  const dropped = mending;
  [chosen, mending] = [null, null];
  type("");
  byId("said").replaceChildren();
  if (dropped) queue.dropRefused();
  else queueMoved();
}

// A first click goes across, and a second on the same square goes down. A rack that is typed stays.
function startAt(cell) {
  const [row, column] = [cell.parentNode.sectionRowIndex + 1, String.fromCharCode(64 + cell.cellIndex)];
  const rack = line.value.match(/^[^\s\d+-]+(?=\s|$)/)?.[0];
  const across = `${row}${column}→ `;
  type((rack ? `${rack} ` : "") + (` ${line.value}`.endsWith(` ${across}`) ? `${column}${row}↓ ` : across));
}

const BUTTONS = {
  turn: (number) => choose(number - 1),
  types: (text) => type(line.value + text),
  erase: () => type(line.value.replace(/\S*[→↓] $|\??(\[[^[]*\]|.)$/, "")),
  starts: type,
  sends: (text) => send(text),
  rules: challenge,
  action: (action) => send(action === "insert" ? line.value : "", action),
  undo: () => (mending ? cancel() : send("", "remove", null)),
  cancel,
};

document.addEventListener("click", ({ target }) => {
  const [name, value] = Object.entries(target.closest(".game button")?.dataset ?? {})[0] ?? [];
  if (!BUTTONS[name]) return;
  BUTTONS[name](value);
  if (!touch) line.focus({ preventScroll: true });
});

// The board is redrawn as the line changes, so a square is taken on the press, not on the click.
byId("board").addEventListener("mousedown", (event) => {
  const cell = event.target.closest("tbody td");
  if (!cell) return;
  event.preventDefault();
  startAt(cell);
  if (!touch) line.focus({ preventScroll: true });
});

document.addEventListener("submit", (event) => {
  const composes = event.target.matches("[data-composes]");
  if (event.target !== form && !composes) return;
  event.preventDefault();
  if (composes) send([...event.target.elements].map((field) => field.value.replaceAll(" ", "")).join(" "), "enter", null);
  else if (line.value.trim() || !mending?.fields.line) send(line.value, mending?.fields.action === "insert" ? "insert" : "enter");
  if (composes) event.target.reset();
  if (!touch) line.focus({ preventScroll: true });
});

line.addEventListener("input", preview);
line.addEventListener("keydown", (event) => {
  const command = event.ctrlKey || event.metaKey;
  if (event.key === "!" && (untouched() || !/[#\d]/.test(line.value.replace(/@\d/, "")))) challenge("!");
  else if (event.key === "Enter" && event.shiftKey && chosen !== null) send(line.value, "insert");
  else if (event.key === "ArrowUp" && untouched()) choose(Math.max((chosen ?? turnButtons().length) - 1, 0));
  else if (event.key === "ArrowDown" && untouched() && chosen !== null) choose(chosen + 1);
  else if (event.key === "Escape") cancel();
  else if (event.key === "z" && command && !line.value) BUTTONS.undo();
  else return;
  event.preventDefault();
});

if (!touch) line.focus({ preventScroll: true });
showCurrent();
queueMoved();
queue.send();
