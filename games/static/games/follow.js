// Steps through a game without loading the page again, by its links or by the arrow keys.

import { refresh, tell } from "../base/live.js";
import { showCurrent } from "./sheet.js";

let steps = Promise.resolve();

// Each link is looked up when its turn comes, so that quick presses each go one step.
function step(findLink) {
  steps = steps.then(() => {
    history.replaceState(null, "", findLink().href);
    return refresh().then(() => tell(null), tell);
  });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-step]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  step(() => link);
});

document.addEventListener("keydown", (event) => {
  const findLink = () => document.querySelector(`a[data-step="${CSS.escape(event.key)}"]`);
  if (event.altKey || event.ctrlKey || event.metaKey || !findLink()) return;
  event.preventDefault();
  step(findLink);
});

document.addEventListener("live:changed", () => {
  document.getElementById("spoken").textContent = document.getElementById("current")?.textContent ?? "";
  showCurrent();
});
showCurrent();
