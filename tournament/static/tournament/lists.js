// Chooses the pages, columns and type size for one of the projector's lists, and sets out a page.
// A list is a grid of equal tracks. A row takes two, and more for text that is far longer than the rest.
// Only names count, and figures have fixed widths, so a new result never changes the plan.

const MOST_COLUMNS = 6;
const LARGEST = 2.6; // times the smallest type that a hall can read
const SHORT = { rows: 24, size: 0.7 }; // such a list may be that much smaller, to be one page
const STILL_BOLD = 0.72; // how far a line may shrink before it is given more tracks
// In ems of the list's type:
const TRACK = 1.08;
const TALLEST_TRACK = 2;
const HEAD = 0.8;
const GAP = 0.45;
const NAME = { least: 9, most: 15 };
const FORM = 5.5;

const pen = document.createElement("canvas").getContext("2d");
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const rowsOf = (list) => [...list.querySelectorAll(":scope > :not(.head)")];

function measure(list) {
  pen.font = `700 100px ${getComputedStyle(list).fontFamily}`;
  return rowsOf(list).map((row) =>
    [...row.querySelectorAll("[data-grows]")].map((box) => ({
      box,
      width: (pen.measureText(box.textContent.trim()).width / 100) * box.dataset.grows,
    })),
  );
}

// Wide enough for every name but the outliers.
function nameWidth(rows) {
  const widths = rows.map(([name]) => name.width).sort((a, b) => a - b);
  const usual = widths.findLast((width) => width <= 1.4 * widths[(widths.length - 1) >> 1]);
  return Math.min(Math.max(usual, NAME.least), NAME.most);
}

const moreTracks = ({ box, width }, room) =>
  Math.min(Math.ceil((width * STILL_BOLD) / room) >> 1, 3) + Number(box.matches(".aside"));

// Gives each row its column, counting through all the pages, so that the columns are level.
function deal(spans, columns) {
  const total = sum(spans);
  const heights = Array(columns).fill(0);
  let before = 0;
  const places = spans.map((span) => {
    const column = Math.floor((before * columns) / total);
    const top = heights[column];
    before += span;
    heights[column] += span;
    return { column, top, span };
  });
  return { places, tracks: Math.max(...heights), full: heights.every(Boolean) };
}

// The fewest pages on which the type is at least `smallest`, and on those the largest type.
export function plan(list, smallest) {
  const rows = measure(list);
  if (!rows.length) return { pages: 1 };
  const head = list.querySelector(".head");
  list.style.cssText = "--size: 10px";
  list.classList.remove("roomy");
  const figures = (head.offsetWidth - head.querySelector(".who").offsetWidth) / 10;
  const { clientWidth: width, clientHeight: height } = list;
  const name = nameWidth(rows);
  const widest = (columns) => width / (columns * (figures + name + GAP) - GAP);
  const tallest = (tracks) => height / (tracks * TRACK + HEAD);

  function attempt(pages, columns) {
    const even = 2 * Math.ceil(rows.length / (pages * columns));
    const most = Math.min(widest(columns), tallest(even), LARGEST * smallest);
    const room = (width / most + GAP) / columns - GAP - figures;
    const spans = rows.map((texts) => 2 + sum(texts.map((text) => moreTracks(text, room))));
    const dealt = deal(spans, pages * columns);
    const size = dealt.full || columns === 1 ? Math.min(most, tallest(dealt.tracks)) : 0;
    return { ...dealt, pages, columns, room, size };
  }

  const readable = Math.min(smallest, 0.9 * widest(1));
  for (let pages = 1; ; pages++) {
    const least = readable * (pages === 1 && rows.length <= SHORT.rows ? SHORT.size : 1);
    const attempts = Array.from({ length: MOST_COLUMNS }, (_, n) => attempt(pages, n + 1));
    const best = attempts.reduce((a, b) => (b.size > a.size ? b : a));
    if (best.size >= least || pages >= rows.length) {
      const roomy = rows.every(([{ width }]) => Math.max(width, name) + FORM <= best.room);
      return { ...best, rows, roomy };
    }
  }
}

// Returns the rows of that page.
export function setOut(list, { rows, places, columns, tracks, size, room, roomy }, page) {
  if (!rows) return [];
  list.classList.toggle("roomy", roomy);
  list.style.cssText = `--size: ${size}px; column-gap: ${GAP}em;
    grid-template: ${HEAD}em repeat(${tracks}, minmax(0, ${TALLEST_TRACK}em))
      / repeat(${columns}, minmax(0, 1fr))`;
  const [head, ...copies] = list.querySelectorAll(".head");
  for (const copy of copies) copy.remove();
  head.after(...Array.from({ length: columns - 1 }, () => head.cloneNode(true)));
  return rowsOf(list).filter((row, n) => {
    const { column, top, span } = places[n];
    if (!row.classList.toggle("placed", Math.floor(column / columns) === page)) return false;
    row.style.gridArea = `${top + 2} / ${(column % columns) + 1} / span ${span}`;
    for (const text of rows[n]) text.box.style.setProperty("--more", moreTracks(text, room));
    return true;
  });
}
