// The prize ceremony, a prize a key press. Its title comes first, and its winners a moment later.

import { fit, keepLaidOut } from "./fit.js";

const SUSPENSE_MS = 2000;
const KEYS = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  " ": 1,
  Enter: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
  Backspace: -1,
};
const [stage, hold, changed] = ["slides", "hold", "changed"].map((id) =>
  document.getElementById(id),
);
const slides = () => [...stage.querySelectorAll("section")];
const find = (key) => slides().findIndex((slide) => slide.dataset.key === key);
const words = (slide) => slide?.textContent.replace(/\s+/g, " ");

// Kept through a reload: whether the name is still to come, and what the room has been told.
const kept = { waiting: false, hold: false, told: {}, ...history.state };
let place = Math.max(find(location.hash.slice(1)), 0);
let timer;

function draw() {
  const all = slides();
  const slide = all[place];
  for (const each of all) each.classList.toggle("shown", each === slide);
  slide.classList.toggle("waiting", kept.waiting);
  hold.ariaPressed = String(kept.hold);
  document.getElementById("page").textContent = `${place} / ${all.length - 1}`;
  warn();
  fit(stage);
  history.replaceState(kept, "", `#${slide.dataset.key}`);
}

const outdated = () =>
  Object.entries(kept.told).filter(([key, { text }]) => text !== words(slides()[find(key)]));

function warn() {
  const titles = outdated().map(([, { title }]) => title);
  changed.hidden = !titles.length;
  changed.querySelector("b").textContent = [...new Set(titles)].join(" · ");
}

function show(index, waiting = false) {
  clearTimeout(timer);
  place = index;
  kept.waiting = waiting;
  const slide = slides()[place];
  if (place && !waiting)
    kept.told[slide.dataset.key] = {
      title: slide.firstElementChild.textContent,
      text: words(slide),
    };
  draw();
  count();
}

function count() {
  if (kept.waiting && !kept.hold) timer = setTimeout(() => show(place), SUSPENSE_MS);
}

function step(by) {
  const last = place === slides().length - 1;
  if (by < 0) show(Math.max(place - 1, 0));
  else if (kept.waiting && (kept.hold || last)) show(place);
  else if (!last) show(place + 1, true);
}

function fullScreen() {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.();
}

function showAgain() {
  const [[key]] = outdated();
  delete kept.told[key];
  show(find(key) < 0 ? place : find(key));
}

function toggleHold() {
  kept.hold = !kept.hold;
  show(place, kept.waiting);
}

// This slide's prize may have been removed, or pooled with another. The nearest is then new to the room.
function follow() {
  const found = find(location.hash.slice(1));
  place = found < 0 ? Math.min(place, slides().length - 1) : found;
  if (found < 0) show(place, true);
  else draw();
}

function press(button, action) {
  button.addEventListener("click", ({ detail }) => {
    action();
    if (detail) button.blur(); // or the space bar would press it again
  });
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  if (target.matches("button, a") && [" ", "Enter"].includes(key)) return;
  if (key in KEYS) step(KEYS[key]);
  else if (key === "Home") show(0);
  else if (key.toLowerCase() === "f") fullScreen();
  else return;
  event.preventDefault();
});
stage.addEventListener("click", ({ clientX }) => step(clientX < innerWidth / 5 ? -1 : 1));
stage.addEventListener("live:changed", follow);
addEventListener("hashchange", follow);
press(document.getElementById("back"), () => step(-1));
press(document.getElementById("next"), () => step(1));
press(document.getElementById("full"), fullScreen);
press(hold, toggleHold);
press(changed.querySelector("button"), showAgain);

document.body.classList.add("paged");
hold.parentElement.hidden = false;
draw();
keepLaidOut(() => fit(stage), stage);
count();
