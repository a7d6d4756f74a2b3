// The results desk: find the game, two scores, Enter. The outbox does the saving.

import { refresh } from "../base/live.js";
import { find, gameOf } from "./finder.js";
import { Outbox } from "./outbox.js";

const LISTED = 6;
const byId = (id) => document.getElementById(id);
const [form, finder, list, draw, question] = ["slip", "find", "fits", "draw", "question"].map(byId);
const scores = [byId("score-0"), byId("score-1")];
const starters = [...form.elements.started];
const notes = new Map();
let fits = [];
let game = null;

function search() {
  const found = find(finder.value);
  fits = found.fits.slice(0, LISTED);
  choose(found.sure ? fits[0] : null);
}

function choose(chosen) {
  game = chosen;
  list.replaceChildren(...fits.map(option));
  list.hidden = !fits.length;
  finder.setAttribute("aria-expanded", fits.length > 0);
  finder.setAttribute("aria-activedescendant", game ? `fit-${fits.indexOf(game)}` : "");
  scores.forEach((score, i) => (score.labels[0].textContent = game?.names[i] ?? form.dataset.score));
  starters.forEach((radio, i) => (radio.nextElementSibling.textContent = game?.names[i] ?? ""));
  starters.forEach((radio) => (radio.checked = false));
  draw.hidden = !(game && "draw" in game.link.dataset);
  Object.assign(byId("racks"), { hidden: !game, href: game ? `${game.link.href}racks/` : "" });
  ask("");
}

function option(fit, index) {
  const item = document.createElement("li");
  Object.assign(item, { id: `fit-${index}`, role: "option", ariaSelected: fit === game });
  item.append(...fit.link.cloneNode(true).children);
  item.firstChild.prepend(`${fit.link.dataset.division} `);
  item.addEventListener("click", () => (choose(fit), scores[0].focus()));
  return item;
}

function ask(text) {
  question.textContent = text;
  question.hidden = !text;
}

function askForGame() {
  ask(fits.length ? form.dataset.choose : form.dataset.unknown);
  finder.focus();
}

function clear() {
  form.reset();
  search();
  finder.focus();
}

function save() {
  if (!game) return askForGame();
  const typed = scores.map((score) => score.value.replace("*", "").replace("−", "-").trim());
  const missing = typed.findIndex((text) => !/^-?\d{1,4}$/.test(text));
  if (missing >= 0) return ask(form.dataset.both), scores[missing].select();
  const odd = typed.some((score) => +score < +form.dataset.lowest || +score >= +form.dataset.beyond);
  const doubt = [odd && form.dataset.odd, game.entered && form.dataset.again].filter(Boolean).join(" ");
  if (doubt && question.textContent !== doubt) return ask(doubt);
  outbox.add({
    url: `${game.link.pathname}slip/`,
    typed: game.names.map((name, i) => `${name} ${typed[i]}`).join(", "),
    fields: {
      version: game.link.dataset.version,
      [`score_${game.sides[0]}`]: typed[0],
      [`score_${game.sides[1]}`]: typed[1],
      started: game.sides[form.elements.started.value] ?? "",
      sure: "on",
    },
  });
  clear();
}

function report(slip, state, message) {
  if (!notes.has(slip.key)) notes.set(slip.key, newNote(slip));
  const note = notes.get(slip.key);
  note.className = `note ${{ saved: "success", sending: "", failed: "error" }[state] ?? "warning"}`;
  for (const part of note.children) part.hidden = !part.dataset.state.split(" ").includes(state);
  note.querySelector(state === "saved" ? ".big" : "[data-state=failed] strong").textContent = message ?? "";
  const overwrite = note.querySelector("[data-do=overwrite]");
  const drop = () => (outbox.drop(slip), note.remove());
  note.querySelector("[data-do=drop]").onclick = drop;
  overwrite.hidden = !slip.theirs;
  overwrite.onclick = () => (drop(), outbox.add({ ...slip, fields: { ...slip.fields, version: slip.theirs } }));
  [...document.querySelectorAll("#slips .success")].slice(LISTED).forEach((old) => old.remove());
  if (message) refresh().catch(() => {});
}

function newNote(slip) {
  const note = byId("slip-note").content.firstElementChild.cloneNode(true);
  note.querySelector("[data-typed]").textContent = slip.typed;
  byId("slips").prepend(note);
  return note;
}

finder.addEventListener("input", search);
finder.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step && event.key !== "Enter") return;
  event.preventDefault();
  if (step) choose(fits.at((fits.indexOf(game) + step) % fits.length) ?? null);
  else if (game) scores[0].select();
  else askForGame();
});
scores[0].addEventListener("keydown", (event) => {
  if (event.key === "Enter" || event.key === " ") event.preventDefault(), scores[1].select();
});
scores.forEach((score, i) =>
  score.addEventListener("input", () => {
    ask("");
    if (score.value.includes("*")) (starters[i].checked = true), (draw.hidden = false);
  }),
);
form.addEventListener("keydown", (event) => event.key === "Escape" && clear());
form.addEventListener("submit", (event) => (event.preventDefault(), save()));

const outbox = new Outbox(form.dataset.event, form.elements.csrfmiddlewaretoken.value, report);
const wanted = new URLSearchParams(location.search).get("game");
const link = wanted && document.querySelector(`[data-game="${CSS.escape(wanted)}"]`);
form.hidden = false;
if (link) choose((fits = [gameOf(link)])[0]);
(link ? scores[0] : finder).focus();
