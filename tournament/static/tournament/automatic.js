// Shows the count of automatic rounds by the server's time, so this device's clock may be wrong.

import { refresh } from "../base/live.js";

const ahead = Date.parse(document.getElementById("round-control").dataset.now) - Date.now();
let asked = null;

function draw() {
  const time = document.querySelector("#round-control time");
  if (!time) return;
  const label = time.previousElementSibling;
  label.textContent = label.dataset.counting;
  const left = (Date.parse(time.dateTime) - ahead - Date.now()) / 1000;
  const whole = Math.max(0, Math.ceil(left));
  time.textContent = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
  if (left < -0.5 && asked !== time.dateTime) {
    asked = time.dateTime;
    refresh().catch(() => {}); // the page's own polling tells of any trouble
  }
}

draw();
document.addEventListener("live:changed", draw);
setInterval(draw, 250);
