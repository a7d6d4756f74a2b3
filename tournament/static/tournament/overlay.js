// Keeps an overlay fresh. It is on air: whatever goes wrong, it keeps what it shows and says nothing.
// OBS 28 to 30 have Chromium 103, so use nothing newer.

const PAUSE_MS = 300;
const TIMEOUT_MS = 4000;
const overlay = document.getElementById("overlay");
let shown = "";

// Changes only what differs, so that nothing else is drawn or loaded again.
function patch(old, fresh) {
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  for (const [place, node] of news.entries()) {
    const own = olds[place];
    if (!own) old.append(node);
    else if (own.isEqualNode(node)) continue;
    else if (node.hasChildNodes() && own.cloneNode().isEqualNode(node.cloneNode()))
      patch(own, node);
    else own.replaceWith(node);
  }
  for (const gone of olds.slice(news.length)) gone.remove();
}

// Long names or many claims make everything smaller, rather than run off the edge.
function fit() {
  for (let scale = 1; scale > 0.4; scale -= 0.05) {
    document.documentElement.style.setProperty("--fit", scale);
    if (overlay.offsetHeight <= innerHeight) return;
  }
}

async function refresh() {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), TIMEOUT_MS);
  const response = await fetch(location.href, { cache: "no-cache", signal: stop.signal });
  const text = await response.text();
  if (text === shown || !text.includes("</html>")) return;
  // An error, a login page or the venue's own has no overlay. A withdrawn link's has an empty one.
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById(overlay.id);
  if (!fresh) return;
  shown = text;
  patch(overlay, fresh);
  fit();
}

async function follow() {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, PAUSE_MS));
    await refresh().catch(() => null);
  }
}

addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
fit();
follow();
