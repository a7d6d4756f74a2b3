// On a published site the browser remembers whose phone this is, as the live site's cookie does.

const root = new URL(document.documentElement.dataset.root || ".", location.href);
const key = `rackside:me:${root.pathname}`;
const openedFor = document.querySelector("#who h1")?.dataset.person;
const recall = () => stored((storage) => JSON.parse(storage.getItem(key)));
const keep = (person, page) =>
  stored((storage) => storage.setItem(key, JSON.stringify({ person, page })));
const forget = () => stored((storage) => storage.removeItem(key));

// A browser may forbid storage, and then nobody is remembered.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function look() {
  const [person, cue] = [document.querySelector("#who h1")?.dataset.person, location.hash];
  if (cue === "#me" && person) keep(person, location.pathname);
  if (cue === "#not-me") forget();
  // So that a link which is passed on picks nobody.
  if (cue === "#me" || cue === "#not-me") history.replaceState(null, "", location.pathname);

  const me = recall();
  for (const link of document.querySelectorAll('#who [href$="me"]')) {
    link.hidden = link.hash === (me?.person === person ? "#me" : "#not-me");
  }
  if (!me) return;
  const own = (links) => [...document.querySelectorAll(links)].find((a) => a.pathname === me.page);
  if (own(".names a")) location.replace(me.page);
  const page = own("#lists tr > * > a")?.getAttribute("href");
  document.getElementById("lists")?.dispatchEvent(new CustomEvent("own-row", { detail: page }));
}

// A player's page has another name once they change number or division.
function follow({ detail: { players } }) {
  const me = recall();
  if (!me) return;
  if (!players[me.person]) return forget();
  const { pathname } = new URL(`players/${players[me.person]}.html`, root);
  keep(me.person, pathname);
  const there = [pathname, pathname.replace(/\.html$/, "")]; // some hosts drop the ending
  if (openedFor === me.person && !there.includes(location.pathname)) location.replace(pathname);
  else look();
}

addEventListener("hashchange", look);
document.addEventListener("site:news", follow);
document.addEventListener("live:changed", look);
document.addEventListener("DOMContentLoaded", look);
