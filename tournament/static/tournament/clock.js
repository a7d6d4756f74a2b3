// Counts down from the time that the server says is left, so this device's own clock may be wrong.

const clock = document.querySelector(".clock");
let ends = null;

function draw() {
  clock.hidden = ends === null;
  const left = Math.max(0, Math.ceil((ends - performance.now()) / 1000));
  clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  clock.classList.toggle("ending", left <= 300);
}

async function ask() {
  try {
    const response = await fetch(clock.dataset.source, { signal: AbortSignal.timeout?.(4000) });
    const { seconds } = await response.json();
    ends = seconds === null ? null : performance.now() + seconds * 1000;
  } catch {
    // With no network, the count goes on from the last answer.
  }
}

ask().then(draw);
// A page that many have open names a part that changes with the clock, and asks seldom otherwise.
const cue = document.getElementById(clock.dataset.cue);
cue?.addEventListener("live:changed", ask);
document.addEventListener("visibilitychange", ask);
setInterval(ask, cue ? 60000 : 5000);
setInterval(draw, 250);
