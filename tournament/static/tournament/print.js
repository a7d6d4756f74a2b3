// A link that ends in #now opens the print dialog, once: a reload does not ask again.

import { fit, keepLaidOut } from "./fit.js";

const printWhenReady = () => document.fonts.ready.then(() => print());

keepLaidOut(fit);
addEventListener("beforeprint", () => fit());
document.getElementById("print").addEventListener("click", printWhenReady);
if (location.hash === "#now") {
  history.replaceState(null, "", location.pathname + location.search);
  addEventListener("load", printWhenReady);
}
