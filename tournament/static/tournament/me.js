// On a published site the browser remembers whose phone this is, as the live site's cookie does.

const root = new URL(document.documentElement.dataset.root || ".", location.href);
const key = `rackside:me:${root.pathname}`;
const nameIn = (element) => element.firstChild.textContent.trim();
let wasMine = false;

// A browser may forbid storage, and then nobody is remembered.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

// A player's number may change before the first round. A table's rows give only their names.
function ownLink(me, links) {
  const named = [...links].filter((link) =>
    link.dataset.person ? link.dataset.person === me.person : nameIn(link) === me.name,
  );
  return named.find((link) => link.pathname === me.page) ?? (named.length === 1 ? named[0] : null);
}

function look() {
  const [heading, cue] = [document.querySelector("#who h1"), location.hash];
  const recall = () => stored((storage) => JSON.parse(storage.getItem(key)));
  const person = heading?.dataset.person;
  const mine = Boolean(person) && (cue === "#me" || person === recall()?.person);
  if (mine) {
    const me = { person, name: nameIn(heading), page: location.pathname };
    stored((storage) => storage.setItem(key, JSON.stringify(me)));
  }
  if (cue === "#not-me") stored((storage) => storage.removeItem(key));
  // So that a link which is passed on picks nobody.
  if (cue === "#me" || cue === "#not-me") history.replaceState(null, "", location.pathname);

  const me = recall();
  for (const link of document.querySelectorAll('#who [href$="me"]')) {
    link.hidden = link.hash === (mine ? "#me" : "#not-me");
  }
  // The open page has become somebody else's. The list of names leads on to the right one.
  if (wasMine && !mine && me?.page === location.pathname) {
    location.replace(document.querySelector('#who [href$="#not-me"]').pathname);
  }
  wasMine = mine;
  if (!me) return;
  const listed = ownLink(me, document.querySelectorAll(".names a"));
  if (listed) location.replace(listed.href);
  const page = ownLink(me, document.querySelectorAll("#lists tr > * > a"))?.getAttribute("href");
  document.getElementById("lists")?.dispatchEvent(new CustomEvent("own-row", { detail: page }));
}

addEventListener("hashchange", look);
document.addEventListener("live:changed", look);
document.addEventListener("DOMContentLoaded", look);
