// Keeps fresh each element that has an id and `data-live="seconds"`, by asking for the page again.
// The browser sends the ETag, so an unchanged page costs a 304. Jitter spreads a room's requests.
// One with a bare `data-live` is kept fresh along with the others, and asks for nothing itself.
// If one with `data-whole` is gone, the address has become another page, which is then loaded.

import { parse, request } from "./request.js";

const shown = new Map();
const regions = () => [...document.querySelectorAll("[data-live]")];
const paces = () => regions().map((region) => Number(region.dataset.live)).filter(Boolean);
// A form's token and key are new each time, which is no reason to redraw it under a finger.
const content = (region) => region.innerHTML.replace(/name="(csrfmiddlewaretoken|key)" value="\w*"/g, "");
let latest = 0;

export async function refresh() {
  const asked = ++latest;
  const page = parse(await request(location.href, { cache: "no-cache", headers: { "X-Live": "1" } }));
  if (asked !== latest) return;
  for (const region of regions()) {
    const fresh = page.getElementById(region.id);
    if (fresh?.dataset.go) return location.replace(fresh.dataset.go);
    if (!fresh && "whole" in region.dataset) return location.reload();
    if (fresh && !inUse(region)) swap(region, fresh);
  }
}

function inUse(region) {
  const focus = document.activeElement;
  return region.contains(focus) && focus.matches("input, select, textarea");
}

function swap(region, fresh) {
  const html = content(fresh);
  if (html === shown.get(region.id)) return;
  shown.set(region.id, html);
  const stops = () => [...region.querySelectorAll("a, button, summary, [tabindex]")];
  const focus = stops().indexOf(document.activeElement);
  const scrolled = [...region.querySelectorAll(".scroll")].map((box) => box.scrollLeft);
  const open = [...region.querySelectorAll("details")].map((details) => details.open);
  region.replaceChildren(...fresh.childNodes);
  region.querySelectorAll(".scroll").forEach((box, i) => (box.scrollLeft = scrolled[i] ?? 0));
  region.querySelectorAll("details").forEach((details, i) => (details.open = open[i] ?? false));
  stops()[focus]?.focus({ preventScroll: true });
  if (!("live" in fresh.dataset)) delete region.dataset.live;
  region.dispatchEvent(new CustomEvent("live:changed", { bubbles: true }));
}

async function poll() {
  if (document.hidden || !paces().length) return;
  tell(await refresh().then(() => null, (trouble) => trouble));
}

// Show why the page is not being kept fresh, or with null that it is again.
export function tell(trouble) {
  const due = trouble && ({ refused: "refused-note", "signed-out": "signed-out-note" }[trouble.kind] ?? "offline");
  for (const note of document.querySelectorAll("#offline, #signed-out-note, #refused-note")) {
    note.hidden = note.id !== due;
    if (note.hidden || !trouble.notice || note.textContent.startsWith(trouble.message)) continue;
    note.replaceChildren(trouble.message, " ", Object.assign(trouble.notice.querySelector("a"), { className: "" }));
  }
}

for (const region of regions()) shown.set(region.id, content(region));
document.addEventListener("visibilitychange", poll);
(async () => {
  while (paces().length) {
    const seconds = Math.min(...paces());
    await new Promise((wake) => setTimeout(wake, seconds * 1000 * (1 + Math.random() / 2)));
    await poll();
  }
})();
