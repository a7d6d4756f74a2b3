// The judge's station, on Zyzzyva's habits: the number of words, the words, the opponent's Tab.
// The downloaded file runs this same script, and has the list inside it.

const byId = (id) => document.getElementById(id);
const [station, count, entry, verdict, trouble] = "station count entry verdict trouble".split(" ").map(byId);
const boxes = [...entry.querySelectorAll("input")];
const inUse = () => boxes.filter((box) => !box.hidden);
const DEAF_FOR = 500; // so that a second press of Tab does not clear the verdict unread
const ask = byId("list") ? askThisFile : askTheSite;
let timer, shownAt, request, list;

function show(screen) {
  request?.abort();
  count.hidden = screen !== count;
  entry.hidden = screen !== entry;
  trouble.hidden = true;
  verdict.replaceChildren();
  for (const box of boxes) {
    box.value = "";
    box.type = "hidden"; // a change of type makes the browser forget what Undo could bring back
    box.type = "text";
  }
  clearTimeout(timer);
  screen.focus();
}

function clearAfter(seconds) {
  clearTimeout(timer);
  timer = setTimeout(() => show(count), seconds * 1000);
}

function begin(words) {
  show(entry);
  boxes.forEach((box, index) => (box.hidden = index >= words));
  boxes[0].focus();
  clearAfter(station.dataset.idle);
}

// As TileSet.capitals does. Nothing is dropped, since that could join two words into a third.
function capitals(text) {
  const { letters } = station.dataset;
  const writtenOut = { ẞ: "SS", Æ: "AE", Œ: "OE", Ŀ: "L·" };
  const plain = (char) => (letters.includes(char) ? char : (writtenOut[char] ?? char.normalize("NFD")[0]));
  const spelt = [...text.toUpperCase().normalize("NFC")].map(plain).join("");
  return letters.includes("·") ? spelt.replace(/L[.•-]/g, "L·") : spelt;
}

const spaced = (text) => capitals(text).replace(/[\s,;]+/g, " ").trimStart();

// A space starts the next word. It is read from the text, since a phone's keys have no names.
// Where no box is free for what follows it, the space stays, and `faultOf` finds it.
function tidy(box) {
  const [text, caret] = [spaced(box.value), spaced(box.value.slice(0, box.selectionStart)).length];
  const [word, ...more] = text.split(" ");
  const next = inUse()[inUse().indexOf(box) + 1];
  const movesOn = more.length && next && !(more[0] && next.value);
  const kept = movesOn ? word : text;
  if (box.value !== kept) {
    box.value = kept;
    box.setSelectionRange(caret, caret);
  }
  if (!movesOn) return;
  next.focus();
  if (more[0]) {
    next.value = more.join(" ");
    tidy(next);
  }
}

const wordIn = (box) => spaced(box.value).trimEnd();

function faultOf(box) {
  if (wordIn(box).includes(" ")) return trouble.dataset.surplus;
  return /\P{L}/u.test(wordIn(box).replaceAll("L·L", "")) ? trouble.dataset.letters : "";
}

function complain(text) {
  trouble.textContent = text;
  trouble.hidden = false;
  clearAfter(station.dataset.idle);
}

async function judge() {
  const unready = inUse().find(faultOf) ?? inUse().find((box) => !wordIn(box));
  if (unready) {
    if (faultOf(unready)) complain(faultOf(unready));
    return unready.focus();
  }
  if (request && !request.signal.aborted) return;
  const own = (request = new AbortController());
  clearAfter(station.dataset.idle);
  const answer = await ask(inUse().map(wordIn), own).catch(() => null);
  if (own.signal.aborted && own.signal.reason !== "slow") return; // the words have been changed
  own.abort();
  if (!(answer instanceof Element)) return complain(answer ?? trouble.dataset.offline);
  show(verdict);
  verdict.append(answer);
  verdict.focus();
  shownAt = performance.now();
  clearAfter(station.dataset.verdict);
}

// The verdict, or else the site's words on why there is none.
async function askTheSite(words, controller) {
  setTimeout(() => controller.abort("slow"), 8000);
  const body = new URLSearchParams({ words: words.join(" ") });
  const response = await fetch(location.pathname, { method: "POST", body, signal: controller.signal });
  if (new URL(response.url).pathname === "/login/") return trouble.dataset.private;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const banner = page.getElementById("banner"); // the director may have changed the list
  if (banner) byId("banner").replaceWith(banner);
  if (page.getElementById("lists")) location.reload(); // this address has no one list any more
  const why = [...page.querySelectorAll("#refusal, #error h1, #error p")].map((part) => part.textContent);
  return page.querySelector(".verdict") ?? (why.join(". ") || null);
}

async function askThisFile(words) {
  list ??= unpack(byId("list").textContent);
  const answer = byId(words.every((word) => list.has(word)) ? "yes" : "no");
  const shown = answer.content.firstElementChild.cloneNode(true);
  shown.querySelector(".words").textContent = words.join(" ");
  return shown;
}

function unpack(text) {
  const words = new Set();
  let word = "";
  for (const [, shared, rest] of text.matchAll(/(\d+)(\D+)/g)) {
    words.add((word = word.slice(0, shared) + rest));
  }
  return words;
}

function dismiss(event) {
  event.preventDefault();
  if (!event.repeat && performance.now() - shownAt > DEAF_FOR) show(count);
}

function typed(event) {
  const box = inUse().indexOf(event.target);
  clearAfter(station.dataset.idle);
  if (event.key === "Escape") {
    if (boxes.some(({ value }) => value)) begin(inUse().length);
    else show(count);
  } else if (event.key === "Tab" && !event.shiftKey && event.target.value) {
    event.preventDefault();
    event.target.value += " "; // so that what is typed before the verdict comes cannot run on
    judge();
  } else if (event.key === "Enter" && box >= 0) {
    event.preventDefault(); // the verdict is for the opponent to ask
    event.target.value += " ";
    tidy(event.target);
  } else if (event.key === "Backspace" && box > 0 && !event.target.value) {
    event.preventDefault();
    inUse()[box - 1].focus();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.isComposing) return;
  if (verdict.firstChild) return dismiss(event);
  if (!entry.hidden) return typed(event);
  if (boxes[event.key - 1]) {
    event.preventDefault();
    begin(Number(event.key));
  }
});
count.addEventListener("click", ({ target }) => target.value && begin(Number(target.value)));
entry.addEventListener("input", (event) => {
  request?.abort();
  trouble.hidden = true;
  clearAfter(station.dataset.idle);
  if (!event.isComposing) tidy(event.target);
});
entry.addEventListener("compositionend", (event) => tidy(event.target));
entry.addEventListener("submit", (event) => {
  event.preventDefault();
  judge();
});
byId("cancel").addEventListener("click", () => show(count));
verdict.addEventListener("click", dismiss);
addEventListener("pagehide", () => show(count));

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
  show(count);
});
byId("plain").remove();
station.hidden = false;
show(count);
