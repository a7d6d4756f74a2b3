// A tick is sent by htmx. Say so if one is lost, and bring the page's live parts up to date.

import { refresh } from "../base/live.js";

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const saved = detail.xhr.status > 0 && !detail.failed;
  document.getElementById("lost-tick").hidden = saved;
  if (saved && document.querySelector("[data-live]")) refresh().catch(() => {});
});

// After a sign-out the answer is the login page, which must not take the button's place.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, pathInfo } = event.detail;
  if (xhr.responseURL.endsWith(pathInfo.requestPath)) return;
  event.preventDefault();
  location.reload();
});
