// The menu works without this. It closes an open list on Esc, and when the user goes elsewhere.

const open = () => document.querySelectorAll(".menu details[open]");

for (const kind of ["click", "focusin"]) {
  document.addEventListener(kind, ({ target }) => {
    for (const list of open()) list.open = list.contains(target);
  });
}

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const list of open()) {
    list.open = false;
    list.querySelector("summary").focus();
  }
});
