// Makes text fit where nothing can scroll: on the projector, the prize slides and paper.
// A `.fitted` box takes its size from its layout. Its text wraps, and shrinks if that is not enough.
// Text in it that is longer than its `data-letters` gets a smaller `--share` first, to spare the rest.

const SMALLEST = 0.05; // of the size that the stylesheet gives, as is the next
const DROP_SPARE = 0.8; // `.spare` text goes, rather than shrink the rest further
const NO_ORDINARY_WORD = /[^\s-]{30}/; // so it may be broken
const HALVINGS = 7;

const overflows = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;

function scale({ box, full }, share) {
  box.style.fontSize = `${full * share}px`;
}

function reset(box) {
  box.style.fontSize = "";
  box.classList.remove("tight");
  for (const { style, dataset, textContent } of box.querySelectorAll("[data-letters]"))
    style.setProperty("--share", Math.min(Math.sqrt(dataset.letters / textContent.length), 1));
  if (!NO_ORDINARY_WORD.test(box.textContent)) return;
  const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode())
    if (NO_ORDINARY_WORD.test(text.data)) text.parentElement.style.overflowWrap = "anywhere";
}

// Each step sets every box and then measures every box, so that it costs one layout in all.
export function fit(root = document) {
  const boxes = [...root.querySelectorAll(".fitted")];
  boxes.forEach(reset);
  const trials = boxes.filter(overflows).map((box) => ({
    box,
    full: parseFloat(getComputedStyle(box).fontSize),
    fits: SMALLEST,
    fails: 1,
  }));
  for (const trial of trials) scale(trial, DROP_SPARE);
  for (const { box } of trials.filter(({ box }) => overflows(box))) box.classList.add("tight");
  const between = ({ fits, fails }) => (fits + fails) / 2;
  for (let step = 0; step < HALVINGS; step++) {
    for (const trial of trials) scale(trial, between(trial));
    for (const trial of trials) trial[overflows(trial.box) ? "fails" : "fits"] = between(trial);
  }
  for (const trial of trials) scale(trial, trial.fits);
}

// Lays out now, and again when the fonts and pictures arrive or one of `frames` changes size.
export function keepLaidOut(layOut, ...frames) {
  const again = () => layOut();
  const sizes = new ResizeObserver(again);
  for (const frame of frames) sizes.observe(frame);
  document.fonts.addEventListener("loadingdone", again);
  addEventListener("load", again);
  again();
  document.fonts.ready.then(again);
}
