// Finds the game of a slip among those listed on the page, by table or by a few letters of a name.

import { searchWords as words } from "./names.js";

const begins = (typed, text) =>
  typed.every((part) => words(text).some((word) => word.startsWith(part)));
const listed = () => [...document.querySelectorAll("#games [data-game]")];

// A game as one of its players would give it: `names[0]` is the player on side `sides[0]`.
export function gameOf(link, reversed = false) {
  const order = (pair) => (reversed ? pair.reverse() : pair);
  return {
    ...link.dataset,
    link,
    names: order([...link.querySelectorAll("[data-name]")].map((name) => name.textContent)),
    sides: order(link.dataset.first === "a" ? ["a", "b"] : ["b", "a"]),
    scores: order(link.dataset.scores?.split(":").map(Number) ?? []),
    entered: "scores" in link.dataset,
    start: link.dataset.start.trim(),
    title: link.querySelector(".badge").textContent,
  };
}

// Open games first, the earliest round first; then finished ones, the latest first.
const byLikelihood = (a, b) =>
  a.entered - b.entered || (a.entered ? b.round - a.round : a.round - b.round);

const isNumber = (word) => /^\d+$/.test(word);

function atTable(typed) {
  const table = typed.find(isNumber);
  const rest = typed.filter((word) => word !== table);
  return listed()
    .filter(({ dataset }) => dataset.table === table && begins(rest, dataset.division))
    .map((link) => gameOf(link));
}

// Digits alone are a table, though a namesake's tag has digits too.
function ofPlayer(typed) {
  if (typed.every(isNumber)) return [];
  return listed()
    .flatMap((link) => [gameOf(link), gameOf(link, true)])
    .filter((game) => begins(typed, game.names[0]));
}

// The games that fit, likeliest first, and whether the first is surely the one meant.
export function find(text) {
  const typed = words(text);
  const tables = atTable(typed);
  const fits = tables.length ? tables : ofPlayer(typed);
  // One word may be the start of a longer name, still being typed.
  const exact = (game) => typed.length > 1 && String(words(game.names[0])) === String(typed);
  fits.sort((a, b) => exact(b) - exact(a) || byLikelihood(a, b));
  const [best, ...others] = fits.some(exact) ? fits.filter(exact) : fits;
  const elsewhere = (game) => game.division !== best.division;
  // `ada` may mean Ada, whose game is in, as well as Adam, whose game is out.
  const namedInFull = (game) => typed.some((word) => words(game.names[0]).includes(word));
  const someoneElse = (game) =>
    (game.entered === best.entered || namedInFull(game)) &&
    (elsewhere(game) || game.names[0] !== best.names[0]);
  const rival = (game) =>
    !byLikelihood(game, best) || (tables.length ? elsewhere(game) : someoneElse(game));
  return { fits, sure: Boolean(best) && !others.some(rival) };
}

// A slip that is typed twice finds the next round's game. This is the one that it was for.
export function typedBefore(game, scores) {
  const related = (other) => other.table === game.table || other.names.includes(game.names[0]);
  const same = (other) => String([...other.scores].sort()) === String([...scores].sort());
  return listed()
    .map((link) => gameOf(link))
    .find(
      (other) =>
        other.division === game.division &&
        other.round !== game.round &&
        related(other) &&
        same(other),
    );
}
