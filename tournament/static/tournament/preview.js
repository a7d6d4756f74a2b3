// Has the files read again whenever a control inside `data-again` changes, and shows the result in
// place, so that the focus and each table's scroll stay where they were.

import { tell } from "../base/live.js";
import { parse, Trouble, throwIfTrouble } from "../base/request.js";

const SETTLE_MS = 250; // arrow keys change a menu at every step
const POLL_MS = 400;
const RETRY_MS = 3000;
const TIMEOUT_MS = 30000; // a lost answer may never fail by itself
const form = document.getElementById("preview");
const status = document.getElementById("reading");
const unsent = new Set(); // the ids of the controls that changed since the form was last sent
const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));
const menuIsOpen = () => CSS.supports("selector(:open)") && form.querySelector("select:open");
let busy = false;

form.addEventListener("change", ({ target }) => {
  if (!target.closest("[data-again]") || !target.reportValidity()) return;
  unsent.add(target.id);
  if (!busy) readAgain();
});

// Enter in the header row asks for a reading, not for saving.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-again] input")) return;
  event.preventDefault();
  event.target.dispatchEvent(new Event("change", { bubbles: true }));
});

// What is saved must have been seen.
form.addEventListener("submit", (event) => busy && event.preventDefault());

async function readAgain() {
  busy = true;
  status.textContent = status.dataset.working;
  // The site may have acted on a form whose answer was lost. It knows the same one for a repeat.
  let body = null;
  while (body || unsent.size) {
    await pause(SETTLE_MS);
    if (!body) unsent.clear();
    body ??= new URLSearchParams([...new FormData(form), ["again", ""]]);
    try {
      const answer = await send(body);
      body = null;
      while (menuIsOpen()) await pause(SETTLE_MS);
      show(answer);
      tell(null);
    } catch (error) {
      const trouble = error instanceof Trouble ? error : new Trouble("unreachable");
      tell(trouble);
      if (trouble.kind === "refused") break;
      await pause(RETRY_MS);
    }
  }
  status.textContent = "";
  busy = false;
}

// The page that the form leads to, once its job is over.
async function send(body) {
  let answer = await ask(location.pathname, { method: "POST", body });
  while (answer.page.querySelector("#job[data-live]")) {
    status.textContent = `${status.dataset.working} ${answer.page.getElementById("progress").value}%`;
    await pause(POLL_MS);
    answer = await ask(answer.url);
  }
  return answer;
}

async function ask(url, options) {
  const response = await fetch(url, { signal: AbortSignal.timeout?.(TIMEOUT_MS), ...options });
  const text = await response.text();
  throwIfTrouble(response.status, response.url, text);
  return { url: response.url, page: parse(text) };
}

function show({ url, page }) {
  const fresh = page.getElementById("preview");
  if (!fresh) {
    unsent.clear();
    // The job failed, or the preview is spent. Either address says so when it is opened.
    return page.getElementById("job") ? location.assign(url) : location.reload();
  }
  const focus = document.activeElement;
  const { top } = focus.getBoundingClientRect();
  const typed = [...form.elements].filter(
    (control) => unsent.has(control.id) || "kept" in control.dataset,
  );
  const scrolled = [...form.querySelectorAll(".scroll[id]")].map((box) => [box.id, box.scrollLeft]);
  form.replaceChildren(...page.querySelectorAll("main > p.note:not([id])"), ...fresh.childNodes);
  for (const message of document.querySelectorAll("main > p.note:not([id])")) message.remove();
  for (const { id, value, checked } of typed)
    Object.assign(document.getElementById(id) ?? {}, { value, checked });
  for (const [id, left] of scrolled) document.getElementById(id)?.scrollTo(left, 0);
  const again = focus.isConnected ? null : document.getElementById(focus.id);
  again?.focus({ preventScroll: true });
  if (again) scrollBy(0, again.getBoundingClientRect().top - top);
  form.querySelector(":scope > p.error")?.scrollIntoView();
}
