// Keeps a page of a published site fresh, and says when the site was last updated.
// `updated.js` lists the edition of every page. It is a script since a disk allows no fetch.

import { refresh, tell } from "./live.js";

const SECONDS = 10;
const page = document.documentElement;
const onDisk = location.protocol === "file:";
const [name] = page.dataset.edition.split("-");
const fixed = fixedText(document);
const noticesKey = `rackside:notices:${new URL(page.dataset.root || ".", location.href).pathname}`;
let noticesShown = "";
let wasListed = false;

function ask() {
  if (document.hidden) return;
  const script = document.createElement("script");
  script.src = `${page.dataset.root}updated.js?${Date.now()}`;
  script.addEventListener("load", () => script.remove());
  script.addEventListener("error", () => {
    script.remove();
    tell({ kind: "unreachable" });
    if (!onDisk) leaveIfTakenDown().catch(() => {});
  });
  document.head.append(script);
}

// A script's error does not tell a missing file from a missing network.
async function leaveIfTakenDown() {
  const { status } = await fetch(location.href, { method: "HEAD", cache: "no-store" });
  if (status === 404) location.reload();
}

// Once for each piece of news, or a site that is half written would flicker.
function reload(editions) {
  if (history.state?.editions === editions) return;
  history.replaceState({ editions, typed: document.querySelector("[name=q]")?.value }, "");
  location.reload();
}

// What `refresh` leaves as it is, such as the list of divisions.
function fixedText(of) {
  const body = of.body.cloneNode(true);
  for (const part of body.querySelectorAll("[data-live], #updated, noscript")) part.remove();
  return body.textContent;
}

async function renew(editions) {
  const fresh = onDisk ? null : await refresh();
  if (onDisk || (fresh && fixedText(fresh) !== fixed)) reload(editions);
  else if (fresh) page.dataset.edition = fresh.documentElement.dataset.edition;
}

// A host or the browser may still give the old page, which must not claim the new time.
async function hear({ detail: { updated, notices, editions } }) {
  const current = () => editions.includes(page.dataset.edition);
  const listed = editions.includes(`${name}-`);
  const leave = () => location.replace(`${page.dataset.root}index.html`);
  showNotices(notices);
  // A page that is not listed has been removed, or else has arrived ahead of the list.
  if (!listed && wasListed) return leave();
  wasListed = listed;
  if (!current())
    await renew(editions).catch((trouble) => (listed ? Promise.reject(trouble) : leave()));
  if (current()) document.getElementById("updated").textContent = updated;
  tell(null);
}

// The tab keeps them, so that its next page does not jump when they come.
function showNotices(html) {
  try {
    html ??= sessionStorage.getItem(noticesKey);
    sessionStorage.setItem(noticesKey, html ?? "");
  } catch {
    // A browser may forbid storage.
  }
  const region = document.querySelector("[data-from-news]");
  if (!region || (html ?? "") === noticesShown) return;
  region.innerHTML = noticesShown = html;
  region.dispatchEvent(new CustomEvent("live:changed", { bubbles: true }));
}

// What was true when it was published, but not for ever.
function hideLapsed() {
  for (const part of document.querySelectorAll("[data-until]")) {
    part.hidden = Date.parse(part.dataset.until) < Date.now();
  }
}

document.addEventListener("site:news", (news) => hear(news).catch(tell));
for (const kind of ["site:news", "live:changed"]) document.addEventListener(kind, hideLapsed);
document.addEventListener("visibilitychange", ask);
setInterval(ask, SECONDS * 1000);
showNotices();
ask();
