// Turns the projector's pages. Each list flows into columns that run off to the right of the
// screen, so a page is one screen's width of them, whatever the screen and the names.

const SECONDS_A_PAGE = 10;
const slides = document.getElementById("slides");
const pause = document.getElementById("pause");
let place = 0;

function pages() {
  return [...slides.querySelectorAll("ul, .fitted")].flatMap((list) => {
    const width = list.getBoundingClientRect().width;
    const length = list.matches("ul") ? Math.ceil((list.scrollWidth - 2) / width) : 1;
    return Array.from({ length }, (_, page) => ({ list, left: page * width }));
  });
}

function turn(by = 0) {
  const all = pages();
  if (!all.length) return;
  place = (place + by + all.length) % all.length;
  const { list, left } = all[place];
  for (const section of slides.children) section.classList.toggle("shown", section.contains(list));
  list.style.translate = `${-left}px`;
  document.getElementById("page").textContent = `${place + 1} / ${all.length}`;
}

const headings = () => [...slides.querySelectorAll("section:has(.seats) h2")].map((h) => h.textContent);
let posted = headings();

// A round that has just been posted is what the room is waiting for.
function showNews() {
  const news = headings().findIndex((heading) => !posted.includes(heading));
  posted = headings();
  if (news >= 0) place = pages().findIndex(({ list }) => slides.children[news].contains(list));
  turn();
}

document.body.classList.add("paged");
turn();
setInterval(() => pause.ariaPressed === "true" || turn(1), SECONDS_A_PAGE * 1000);
slides.addEventListener("live:changed", showNews);
addEventListener("resize", () => turn());
addEventListener("keydown", ({ key }) => turn({ ArrowRight: 1, ArrowLeft: -1 }[key] ?? 0));
pause.addEventListener("click", () => (pause.ariaPressed = String(pause.ariaPressed !== "true")));
document.getElementById("full").addEventListener("click", ({ target }) => {
  document.documentElement.requestFullscreen?.();
  target.blur();
});
