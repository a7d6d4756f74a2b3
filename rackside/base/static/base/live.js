// Keeps fresh each element that has an id and `data-live="seconds"`, by asking for the page again.
// The browser sends the ETag, so an unchanged page costs a 304. Jitter spreads a room's requests.
// One with a bare `data-live` is kept fresh along with the others, and asks for nothing itself.
// If one with `data-whole` is gone, the address has become another page, which is then loaded.
// One with `data-from="address"` asks there instead, at its own pace: a small part can then be
// asked for often. It goes on in a hidden tab while it has `data-even-hidden`.

import { parse, request } from "./request.js";

const shown = new Map();
const regions = () => [...document.querySelectorAll("[data-live]")];
const ofPage = () => regions().filter((region) => !region.dataset.from);
const paces = (some) => some.map((region) => Number(region.dataset.live)).filter(Boolean);
// A form's token and key are new each time, which is no reason to redraw it under a finger.
const content = (region) => region.innerHTML.replace(/name="(csrfmiddlewaretoken|key)" value="\w*"/g, "");
const latest = new Map();
let title = document.title;

// What `address` gives, or null if `asker` has asked again meanwhile.
async function ask(asker, address) {
  const asked = {};
  latest.set(asker, asked);
  const text = await request(address, { cache: "no-cache", headers: { "X-Live": "1" } });
  return latest.get(asker) === asked ? parse(text) : null;
}

export async function refresh() {
  const page = await ask(document, location.href);
  for (const region of page ? regions() : []) {
    const fresh = page.getElementById(region.id);
    const { go, from } = fresh?.dataset ?? {};
    if (go && go !== region.dataset.go) return location.replace(go);
    if (!fresh && "whole" in region.dataset) return location.reload();
    // The page's copy may be older than what the part's own address gave.
    if (!fresh || inUse(region) || (from && from === region.dataset.from)) continue;
    if (from) {
      region.dataset.from = from;
      latest.delete(region);
    }
    swap(region, fresh);
  }
  if (page && page.title !== title && regions().some((region) => page.getElementById(region.id))) {
    title = document.title = page.title;
    document.dispatchEvent(new Event("live:retitled"));
  }
  return page;
}

export async function refreshPart(region) {
  const fresh = (await ask(region, region.dataset.from))?.getElementById(region.id);
  if (fresh && !inUse(region)) swap(region, fresh);
}

function inUse(region) {
  const focus = document.activeElement;
  return region.contains(focus) && focus.matches("input, select, textarea");
}

function swap(region, fresh) {
  const html = content(fresh);
  if ("live" in fresh.dataset) region.dataset.live = fresh.dataset.live;
  if (html === shown.get(region.id)) return;
  shown.set(region.id, html);
  const stops = () => [...region.querySelectorAll("a, button, summary, [tabindex]")];
  const focus = stops().indexOf(document.activeElement);
  const scrolled = [...region.querySelectorAll(".scroll")].map((box) => [box.scrollLeft, box.scrollTop]);
  const open = [...region.querySelectorAll("details")].map((details) => details.open);
  region.replaceChildren(...fresh.childNodes);
  region.querySelectorAll(".scroll").forEach((box, i) => scrolled[i] && box.scrollTo(...scrolled[i]));
  region.querySelectorAll("details").forEach((details, i) => (details.open = open[i] ?? false));
  stops()[focus]?.focus({ preventScroll: true });
  if (!("live" in fresh.dataset)) delete region.dataset.live;
  region.dispatchEvent(new CustomEvent("live:changed", { bubbles: true }));
}

// Polls for the regions that `some` gives, for as long as any of them has a pace.
async function keepFresh(some, renew) {
  async function poll() {
    const watched = !document.hidden || some().some((region) => "evenHidden" in region.dataset);
    if (!watched || !paces(some()).length) return;
    tell(await renew().then(() => null, (trouble) => trouble));
  }
  document.addEventListener("visibilitychange", poll);
  while (paces(some()).length) {
    const seconds = Math.min(...paces(some()));
    await new Promise((wake) => setTimeout(wake, seconds * 1000 * (1 + Math.random() / 2)));
    await poll();
  }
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
keepFresh(ofPage, refresh);
for (const part of regions().filter((region) => region.dataset.from)) {
  keepFresh(() => [part], () => refreshPart(part));
}
