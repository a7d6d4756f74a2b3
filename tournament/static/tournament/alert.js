// Tells a player, once, of a table that is new or has changed: in the tab's title and, if they
// have asked, by a buzz and a chime. A browser allows those two only after a tap on the page.

const NOTES = [659.25, 783.99, 1046.5]; // E, G and C, in hertz
const BUZZ = [300, 120, 300, 120, 500]; // milliseconds on and off

const region = document.getElementById("own-game");
const panel = document.getElementById("alert");
const toggle = panel.querySelector("input");
const key = `alert:${panel.dataset.event}`;
// A laptop's browser has `vibrate` too, and nothing to shake.
const canBuzz = "vibrate" in navigator && navigator.maxTouchPoints > 0;
const Sound = globalThis.AudioContext ?? globalThis.webkitAudioContext;

let kept = { on: false, told: {} }; // `told` has, by game, the news that the phone last gave
let title = document.title;
let audio = null;
let wakeLock = null;

// Another tab may have told the news already. Where storage is refused, this page remembers alone.
function recall() {
  try {
    kept = JSON.parse(localStorage.getItem(key)) ?? kept;
  } catch {}
}

function keep() {
  try {
    localStorage.setItem(key, JSON.stringify(kept));
  } catch {}
}

function chime() {
  NOTES.forEach((frequency, i) => {
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    const at = audio.currentTime + i * 0.18;
    tone.type = "triangle";
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.0001, at);
    volume.gain.exponentialRampToValueAtTime(0.4, at + 0.02);
    volume.gain.exponentialRampToValueAtTime(0.0001, at + 0.9);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.9);
  });
}

// Notes given to a suspended context would sound at the next tap, perhaps in the middle of a game.
function ring() {
  if (canBuzz) navigator.vibrate(BUZZ);
  if (audio?.state === "running") chime();
}

async function wakeSound() {
  if (!(kept.on && Sound)) return;
  audio ??= Object.assign(new Sound(), { onstatechange: draw });
  // Until there has been a tap, `resume` neither succeeds nor fails.
  await Promise.race([audio.resume(), new Promise((done) => setTimeout(done, 300))]).catch(
    () => {},
  );
}

// Only an https site may keep the screen on. The browser lets go whenever the page is hidden.
async function holdScreen() {
  const wanted = kept.on && !document.hidden && !region.querySelector(".playing, .over");
  const held = wakeLock && !wakeLock.released;
  if (held && !wanted) await wakeLock.release();
  if (wanted && !held) wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
  draw();
}

function draw() {
  const awake = Boolean(wakeLock && !wakeLock.released);
  const facts = {
    on: kept.on,
    buzz: canBuzz,
    "no-buzz": !canBuzz,
    sound: Boolean(Sound),
    "no-sound": !Sound,
    "needs-tap": kept.on && Boolean(audio) && audio.state !== "running",
    awake,
    sleeps: !awake,
  };
  for (const part of panel.querySelectorAll("[data-if]")) part.hidden = !facts[part.dataset.if];
  toggle.checked = kept.on;
  panel.hidden = Boolean(region.querySelector(".over"));
  region.toggleAttribute("data-even-hidden", kept.on);
}

function look() {
  const call = region.querySelector(".round:not(.earlier) [data-news]:not([data-news=''])");
  const sentence = call?.textContent.replace(/\s+/g, " ").replaceAll(" ,", ",").trim();
  document.title = call ? `${sentence} · ${title}` : title;
  recall();
  // A hidden tab that cannot sound leaves the news to another tab, or until it is looked at.
  const noticed = !document.hidden || audio?.state === "running";
  if (call && noticed && kept.told[call.dataset.game] !== call.dataset.news) {
    kept.told[call.dataset.game] = call.dataset.news;
    keep();
    panel.querySelector("[role=status]").textContent = sentence;
    if (kept.on) ring();
  }
  holdScreen();
}

toggle.addEventListener("change", async () => {
  const on = toggle.checked;
  recall();
  kept.on = on;
  keep();
  await wakeSound();
  if (kept.on) ring(); // so that they know what to listen for, and that it works
  holdScreen();
});
// Before a click on the switch has run its course, drawing would put it back as it was.
document.addEventListener("click", ({ target }) => target.closest("label") || wakeSound());
document.addEventListener("visibilitychange", () => wakeSound().then(look));
addEventListener("storage", look);
document.addEventListener("live:retitled", () => {
  title = document.title;
  look();
});

recall();
await wakeSound();
region.addEventListener("live:changed", look);
look();
