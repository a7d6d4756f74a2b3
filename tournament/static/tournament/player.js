// A player's game and the rest of their page are asked for apart, and in a crowd the rest may lag.
// When one learns of a result, the other is asked at once. Until they agree, the page says so.

import { refresh, refreshPart } from "../base/live.js";

const [game, rest] = ["own-game", "so-far"].map((id) => document.getElementById(id));
const results = (region) => region.querySelector("[data-results]").dataset.results;

function follow(region, renewOther) {
  let known = results(region);
  region.addEventListener("live:changed", async () => {
    if (known === results(region)) return;
    known = results(region);
    // Should this fail, the next poll tries again and tells of the trouble.
    if (results(game) !== results(rest)) await renewOther().catch(() => {});
    document.body.classList.toggle("card-behind", results(game) !== results(rest));
  });
}

follow(game, refresh);
follow(rest, () => refreshPart(game));
