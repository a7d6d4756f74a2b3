// A tick is sent by htmx. Say why if one is lost, and bring the page's live parts up to date.

import { refresh } from "../base/live.js";
import { throwIfTrouble } from "../base/request.js";

const note = document.getElementById("lost-tick");

function troubleWith({ status, responseURL, responseText }) {
  try {
    throwIfTrouble(status, responseURL, responseText);
  } catch (trouble) {
    return trouble;
  }
  return null;
}

// After a sign-out the answer is the login page, which must not take the button's place.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (troubleWith(detail.xhr)) detail.shouldSwap = false;
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const trouble = troubleWith(detail.xhr);
  note.hidden = !trouble;
  for (const reason of note.querySelectorAll("[data-kind]")) {
    reason.hidden = reason.dataset.kind !== trouble?.kind;
    if (reason.hidden || !trouble.notice) continue;
    const onward = Object.assign(trouble.notice.querySelector("a"), { className: "" });
    reason.replaceChildren(trouble.message, " ", onward);
  }
  if (!trouble && document.querySelector("[data-live]")) refresh().catch(() => {});
});

document.addEventListener("live:changed", ({ target }) => globalThis.htmx.process(target));
