// The results desk: find the game, two scores, Enter. `slips.js` does the saving.

import { find, gameOf, typedBefore } from "./finder.js";
import { Slips } from "./slips.js";

const LISTED = 6;
const byId = (id) => document.getElementById(id);
const [form, finder, list, start, question, draw] = [
  "slip",
  "find",
  "fits",
  "start",
  "question",
  "draw",
].map(byId);
const scores = [byId("score-0"), byId("score-1")];
const starters = [...draw.querySelectorAll("[data-starter]")];
const text = form.dataset;
let fits = [];
let game = null;
let drawn = null; // the last slip and its game, while the desk is asked who started it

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
  for (const [i, score] of scores.entries())
    score.labels[0].textContent = game?.names[i] ?? text.score;
  Object.assign(start, { hidden: !game, textContent: game ? `${game.title} · ${game.start}` : "" });
  Object.assign(byId("racks"), { hidden: !game, href: game ? `${game.link.href}racks/` : "" });
  Object.assign(byId("whole"), { hidden: !game, href: game?.record ?? "" });
  const scored = lastScored();
  Object.assign(byId("words"), {
    hidden: !scored,
    href: scored ? `${scored.link.href}words/` : "",
  });
  ask("");
}

// The chosen game if it is in. Else the one before it, of the same table or player.
function lastScored() {
  const same = (fit) =>
    fit.division === game.division &&
    (/^\D*\d+$/.test(finder.value) || fit.names[0] === game.names[0]);
  return game && [game, ...find(finder.value).fits].find((fit) => fit.entered && same(fit));
}

function option(fit, index) {
  const item = document.createElement("li");
  Object.assign(item, { id: `fit-${index}`, role: "option", ariaSelected: fit === game });
  item.append(...fit.link.cloneNode(true).children);
  if (text.divisions > 1) item.firstChild.prepend(`${fit.division} `);
  item.querySelector(".badge").hidden = false;
  item.addEventListener("click", () => {
    choose(fit);
    scores[0].focus();
  });
  return item;
}

function ask(words, field) {
  Object.assign(question, { textContent: words, hidden: !words });
  if (words) question.scrollIntoView({ block: "nearest" });
  field?.select();
}

const askForGame = () => ask(fits.length ? text.choose : text.unknown, finder);

function clear() {
  form.reset();
  search();
  finder.focus();
}

// What the desk must confirm with a second Enter.
function doubts(typed, starter) {
  const recorded = game.sides.indexOf(game.started);
  const sameScores = String(typed) === String(game.scores);
  if (sameScores && (starter < 0 || recorded < 0 || starter === recorded)) return "";
  const odd = typed.some((score) => score < Number(text.lowest) || score >= Number(text.beyond));
  const twice = finder.value && !game.entered && typedBefore(game, typed);
  const replacing = [
    `${inWords(game, game.scores, recorded)}. ${text.entered} ${sides(game, typed, starter)}.`,
    outcome(typed) !== outcome(game.scores) && text.winner,
    "racks" in game && !sameScores && text.racks,
    text.again,
  ];
  const said = [
    twice && `${inWords(twice, twice.scores)}. ${text.twice}`,
    ...(game.entered ? replacing : []),
    odd && `${inWords(game, typed)}. ${text.odd}`,
  ];
  return said.filter(Boolean).join(" ");
}

const outcome = ([own, other]) => Math.sign(own - other);
const written = (score) => String(score).replace("-", "−");
const sides = ({ names }, points, starter) =>
  names.map((name, i) => `${name} ${written(points[i])}${i === starter ? "*" : ""}`).join(", ");
const inWords = (played, points, starter) => `${played.title}: ${sides(played, points, starter)}`;

function save() {
  if (!game) return askForGame();
  const raw = scores.map((score) => score.value.replace("*", "").replace("−", "-").trim());
  const missing = raw.findIndex((score) => !/^-?\d{1,4}$/.test(score));
  if (missing >= 0) return ask(text.both, scores[missing]);
  const stars = scores.map((score) => score.value.includes("*"));
  if (stars.every(Boolean)) return ask(text.stars, scores[1]);
  const [typed, starter] = [raw.map(Number), stars.indexOf(true)];
  const doubt = doubts(typed, starter);
  if (doubt && question.textContent !== doubt) return ask(doubt);
  const slip = slips.add({
    url: `${game.link.pathname}slip/`,
    typed: inWords(game, typed, starter),
    scores: scores.map((score) => score.value),
    fields: {
      version: game.version,
      players: game.players,
      seen_started: game.started,
      [`score_${game.sides[0]}`]: typed[0],
      [`score_${game.sides[1]}`]: typed[1],
      started: game.sides[starter] ?? "",
      sure: "on",
    },
  });
  askWhoStarted("draw" in game && starter < 0 ? { slip, game } : null);
  clear();
}

// The result is saved before this is asked, and no key of the answer can begin a table or a name,
// so somebody who goes straight on to the next slip loses nothing and answers nothing.
function askWhoStarted(about) {
  drawn = about;
  draw.hidden = !drawn;
  if (!drawn) return;
  draw.querySelector("[data-round]").textContent = drawn.game.title;
  for (const [i, button] of starters.entries())
    button.querySelector("span").textContent = drawn.game.names[i];
}

function answer(starter) {
  const { slip, game: played } = drawn;
  if (starter >= 0)
    slips.add({
      url: `${slip.url}starter/`,
      typed: `${draw.querySelector("strong").textContent} ${played.names[starter]}`,
      follows: slip.key,
      fields: {
        started: played.sides[starter],
        players: played.players,
        published: played.entered ? "" : played.published,
      },
    });
  askWhoStarted(null);
  finder.focus();
}

function refused(slip) {
  if (slip.key === drawn?.slip.key) askWhoStarted(null);
}

function retype(slip) {
  askWhoStarted(null);
  clear();
  for (const [i, score] of scores.entries()) score.value = slip.scores[i];
  start.hidden = false;
  start.textContent = slip.typed;
}

finder.addEventListener("input", () => {
  askWhoStarted(null);
  search();
});
finder.addEventListener("keydown", (event) => {
  const starter = { ArrowLeft: 0, ArrowRight: 1, Escape: -1 }[event.key];
  if (drawn && starter !== undefined) return answer(starter);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step && event.key !== "Enter") return;
  event.preventDefault();
  if (step) choose(fits.at((fits.indexOf(game) + step) % fits.length) ?? null);
  else if (game) scores[0].select();
  else askForGame();
});
scores[0].addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  scores[1].select();
});
for (const score of scores) score.addEventListener("input", () => ask(""));
for (const button of draw.querySelectorAll("button"))
  button.onclick = () => answer(starters.indexOf(button));
form.addEventListener("keydown", (event) => event.key === "Escape" && clear());
form.addEventListener("keydown", (event) => {
  if (event.key !== "+" || scores.some((score) => score.value)) return;
  event.preventDefault();
  if (!game) askForGame();
  else location.assign(`${(lastScored() ?? game).link.href}words/`);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});

const slips = new Slips(text.event, form.elements.csrfmiddlewaretoken.value, { retype, refused });
const wanted = new URLSearchParams(location.search).get("game");
const link = wanted && document.querySelector(`[data-game="${CSS.escape(wanted)}"]`);
form.hidden = false;
fits = link ? [gameOf(link)] : [];
if (link) choose(fits[0]);
(link ? scores[0] : finder).focus();
