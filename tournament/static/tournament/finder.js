// Finds the game of a slip among those listed on the page, by table or by a few letters of a name.

const fold = (text) => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();
const words = (text) => fold(text).match(/\p{L}+|\d+/gu) ?? [];
const begins = (typed, text) => typed.every((part) => words(text).some((word) => word.startsWith(part)));

// A game as one of its players would give it: `names[0]` is the player on side `sides[0]`.
export function gameOf(link, reversed = false) {
  const order = (pair) => (reversed ? pair.reverse() : pair);
  return {
    link,
    names: order([...link.querySelectorAll("[data-name]")].map((name) => name.textContent)),
    sides: order(link.dataset.first === "a" ? ["a", "b"] : ["b", "a"]),
    entered: link.querySelector("[data-scores]") !== null,
    ahead: "ahead" in link.dataset,
  };
}

// The games that fit, likeliest first, and whether the first is surely the one meant.
export function find(text) {
  const typed = words(text);
  const links = typed.length ? [...document.querySelectorAll("#games [data-game]")] : [];
  const table = typed.find((word) => /^\d+$/.test(word));
  const rest = typed.filter((word) => word !== table);
  const fits = links.flatMap((link) => {
    if (table === link.dataset.table && begins(rest, link.dataset.division)) return [gameOf(link)];
    return [gameOf(link), gameOf(link, true)].filter((game) => begins(typed, game.names[0]));
  });
  // A slip typed twice must meet its own result, not the same table in a round paired ahead.
  const rank = (game) => (game.ahead ? 2 : game.entered ? 1 : 0);
  fits.sort((a, b) => rank(a) - rank(b));
  const rival = (game) => rank(game) === rank(fits[0]) || (table && game.link.dataset.division !== fits[0].link.dataset.division);
  return { fits, sure: fits.length > 0 && !fits.slice(1).some(rival) };
}
