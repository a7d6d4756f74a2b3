// The annotator's page. It knows no rule: it gathers a line of text, and the server draws the rest.

import { tell } from "../base/live.js";
import { Outbox } from "../base/outbox.js";
import { parse, request } from "../base/request.js";
import { patch } from "./patch.js";
import { showCurrent } from "./sheet.js";

const PREVIEW_AFTER_MS = 40;
const byId = (id) => document.getElementById(id);
const [form, line] = [byId("entry"), byId("line")];
// On a touch screen, focus would raise a keyboard over the board.
const touch = matchMedia("(pointer: coarse)").matches;

const { record } = form.dataset; // a pairing's address may come to have another record
let { version } = form.dataset;
let chosen = null; // the place of the turn that is being amended
let mending = null; // the refused entry whose text is in the line
let gone = false; // the record is gone, or this visitor may not write it any more
let previews = 0;
const sources = new Map(); // the form that composed an entry, by the entry's key

// In order, since the turns behind a refused one would go to the wrong players. Each keeps the
// version that it was first sent with, so that sending it again is the same request.
const outbox = new Outbox({
  storage: sessionStorage,
  prefix: `turn:${record}:`,
  token: form.csrfmiddlewaretoken.value,
  inOrder: true,
  sending: ({ fields }) => Object.assign(fields, { version: fields.version ?? version }),
  changed: answered,
});

function draw(html) {
  for (const fresh of parse(html).body.children) {
    // What is said is said afresh, so that a screen reader reads all of it.
    if (fresh.id === "said") byId("said").replaceChildren();
    patch(byId(fresh.id), fresh);
  }
  // The preview of a line that was just refused has nothing to add.
  const [coming, said] = [byId("coming"), byId("said")];
  if (coming.textContent.trim() === said.querySelector(".error")?.textContent)
    coming.replaceChildren();
}

async function preview() {
  const ticket = ++previews;
  await new Promise((wake) => setTimeout(wake, PREVIEW_AFTER_MS));
  if (ticket !== previews || (outbox.entries.length && !mending)) return;
  const query = new URLSearchParams({ line: line.value, chosen: chosen ?? "", record });
  const html = await request(`?${query}`).catch((trouble) => trouble.notice && showGone(trouble));
  if (!html || ticket !== previews) return;
  showGone(null);
  draw(html);
}

function showGone(refusal) {
  gone = Boolean(refusal);
  tell(refusal && { kind: "refused", message: refusal.message, notice: refusal.notice });
  if (gone) byId("refused-note").scrollIntoView({ block: "nearest" });
}

function answered(entry, answer) {
  if (answer) showGone(answer.notice ? answer : null);
  if (answer?.html) {
    version = answer.version;
    previews++;
    if (answer.saved) sources.get(entry.key)?.reset();
    draw(answer.html);
  }
  refresh();
  if (answer?.html) showCurrent();
}

function refresh() {
  offerRefused();
  showWaiting();
  markChosen();
  if (line.value) preview();
}

// Only the first entry can have been refused, since nothing is sent after it.
const refusedEntry = () => outbox.entries.slice(0, 1).find(({ failure }) => failure);

// Put a refused turn in the line, to be mended. A line that is half typed is left alone.
function offerRefused() {
  if (gone || mending || line.value) return;
  while (refusedEntry() && !worthMending(refusedEntry())) dropRefused();
  mending = refusedEntry() ?? null;
  if (!mending) return;
  line.value = mending.fields.line;
  chosen = mending.fields.chosen === "" ? null : mending.fields.chosen;
}

// A bare sign, or what a form still shows, is offered only if other turns wait behind it.
function worthMending({ key, fields }) {
  if (!fields.line) return false;
  const easilyRepeated = /^[!+-]*\s*$/.test(fields.line) || sources.get(key)?.isConnected;
  return !easilyRepeated || outbox.entries.length > 1;
}

// The next turn was typed to follow the one that is dropped, so it needs a look too.
function dropRefused() {
  const [refused, next] = outbox.entries;
  outbox.drop(refused);
  if (next) outbox.keep({ ...next, failure: true });
}

// The id of the paragraph that says why turns are held up, if they are.
function holdUp() {
  if (gone) return "unsaved";
  if (outbox.trouble) return outbox.trouble.kind;
  return refusedEntry() ? "refused" : null;
}

function showWaiting() {
  const [note, why] = [byId("waiting"), holdUp()];
  const waiting = outbox.entries.filter(({ key }) => key !== mending?.key);
  const item = ({ fields }) =>
    Object.assign(document.createElement("li"), { textContent: fields.line || "↶" });
  note.hidden = !why || !waiting.length;
  for (const reason of note.querySelectorAll("p")) reason.hidden = reason.id !== why;
  note.lastElementChild.replaceChildren(...waiting.map(item));
}

// A director may have brought the record, or the visitor's role, back.
function retryIfGone() {
  if (!gone || mending || !refusedEntry()) return;
  outbox.keep({ ...refusedEntry(), failure: null });
  outbox.send();
}

function send(text, action = "enter", place = chosen, source = null) {
  retryIfGone();
  if (mending) outbox.drop(mending);
  const fields = { record, line: text, action, chosen: place ?? "" };
  const entry = outbox.add({ url: location.pathname, fields }, mending?.at);
  if (source) sources.set(entry.key, source);
  [line.value, chosen, mending] = ["", null, null];
  previews++;
  refresh();
}

function type(text) {
  line.value = text;
  preview();
}

const turnButtons = () => [...byId("sheet").querySelectorAll("[data-turn]")];

// Places shift as turns are saved, so none is chosen while any is on its way.
function choose(place) {
  if (outbox.entries.length) return;
  chosen = turnButtons()[place] ? place : null;
  type(turnButtons()[chosen]?.dataset.typed ?? "");
  markChosen();
  showCurrent();
}

function markChosen() {
  for (const [place, button] of turnButtons().entries()) {
    button.closest("tr").ariaCurrent = place === chosen ? "step" : null;
  }
  byId("amending").hidden = chosen === null;
  byId("chosen").textContent = chosen + 1;
}

const untouched = () => line.value === (turnButtons()[chosen]?.dataset.typed ?? "");

// What was typed before the sign names the words that are challenged, or the challenger.
const challenge = (sign) =>
  send(`${sign} ${untouched() || mending?.fields.line === line.value ? "" : line.value}`);

function cancel() {
  const dropped = mending;
  [chosen, mending] = [null, null];
  type("");
  byId("said").replaceChildren();
  if (dropped) dropRefused();
  refresh();
}

// A first click goes across, and a second on the same square goes down. A rack that is typed stays.
function startAt(cell) {
  const [row, column] = [
    cell.parentNode.sectionRowIndex + 1,
    String.fromCharCode(64 + cell.cellIndex),
  ];
  const rack = line.value.match(/^[^\s\d+-]+(?=\s|$)/)?.[0];
  const across = `${row}${column}→ `;
  type(
    (rack ? `${rack} ` : "") +
      (` ${line.value}`.endsWith(` ${across}`) ? `${column}${row}↓ ` : across),
  );
}

const BUTTONS = {
  turn: (number) => choose(number - 1),
  types: (text) => type(line.value + text),
  erase: () => type(line.value.replace(/\S*[→↓] $|\??(\[[^[]*\]|.)$/, "")),
  starts: type,
  sends: (text) => send(text),
  rules: challenge,
  action: (action) => send(action === "insert" ? line.value : "", action),
  undo: () => (mending ? cancel() : send("", "undo", null)),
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
  const { target, submitter } = event;
  if (target !== form && !target.matches("[data-composes]")) return;
  event.preventDefault();
  if (target !== form) {
    const fields = [...target.elements].filter(
      (field) => field.type !== "submit" || field === submitter,
    );
    send(fields.map((field) => field.value).join(" "), "enter", null, target);
  } else if (line.value.trim() || (chosen !== null && !mending)) {
    send(line.value, mending?.fields.action === "insert" ? "insert" : "enter");
  } else {
    retryIfGone();
  }
  if (!touch) line.focus({ preventScroll: true });
});

addEventListener(
  "beforeunload",
  (event) => !gone && outbox.entries.length && event.preventDefault(),
);
line.addEventListener("input", preview);
line.addEventListener("keydown", (event) => {
  const command = event.ctrlKey || event.metaKey;
  if (event.key === "!" && (untouched() || !/[#\d]/.test(line.value.replace(/@\d/, ""))))
    challenge("!");
  else if (event.key === "Enter" && event.shiftKey && chosen !== null) send(line.value, "insert");
  else if (event.key === "ArrowUp" && untouched())
    choose(Math.max((chosen ?? turnButtons().length) - 1, 0));
  else if (event.key === "ArrowDown" && untouched() && chosen !== null) choose(chosen + 1);
  else if (event.key === "Escape") cancel();
  else if (event.key === "z" && command && !line.value) BUTTONS.undo();
  else return;
  event.preventDefault();
});

if (!touch) line.focus({ preventScroll: true });
showCurrent();
refresh();
outbox.send();
