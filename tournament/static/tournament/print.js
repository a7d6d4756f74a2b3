// A link that ends in #now opens the print dialog, once: a reload does not ask again.

document.getElementById("print").addEventListener("click", () => print());
if (location.hash === "#now") {
  history.replaceState(null, "", location.pathname + location.search);
  addEventListener("load", () => print());
}
