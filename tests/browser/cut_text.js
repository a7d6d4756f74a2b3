// What is wrong with the text on show, as a list of sentences. See test_cut_text.py.
// It measures the text itself, and trusts nothing that the page's own scripts worked out.
() => {
  const SLACK = 1; // px
  const LEADING = 0.16; // of a line's rectangle, above and below, holds no ink
  const ORDINARY_WORD = /(?<![\p{L}\p{N}])[\p{L}\p{N}]{2,24}(?![\p{L}\p{N}])/gu;
  const faults = new Set();
  const shows = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest(".sr-only, .skip");
  const inside = (a, b) =>
    a.left >= b.left - SLACK &&
    a.right <= b.right + SLACK &&
    a.top >= b.top - SLACK &&
    a.bottom <= b.bottom + SLACK;

  function lines(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()]
      .filter(({ width }) => width > 0)
      .map(({ left, right, top, bottom, height }) => {
        return { left, right, top: top + LEADING * height, bottom: bottom - LEADING * height };
      });
  }

  const scrolls = getComputedStyle(document.body).overflowY !== "hidden";
  const screen = { left: 0, top: 0, right: innerWidth, bottom: scrolls ? Infinity : innerHeight };
  const inked = [...document.querySelectorAll("img, svg")]
    .filter(shows)
    .map((node) => ({ node, text: "a picture", ...node.getBoundingClientRect().toJSON() }));
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const text = `“${node.data.trim().slice(0, 40)}”`;
    if (!node.data.trim() || !shows(node.parentElement)) continue;
    const own = lines(node);
    inked.push(...own.map((line) => ({ node, text, ...line })));
    if (!own.every((line) => inside(line, screen))) faults.add(`${text} is off the screen`);
    for (let box = node.parentElement; box !== document.body; box = box.parentElement) {
      const { display, overflow } = getComputedStyle(box);
      if (["inline", "contents"].includes(display)) continue;
      const frame = box.getBoundingClientRect();
      if (own.every((line) => inside(line, frame))) continue;
      faults.add(`${text} ${overflow === "visible" ? "overflows" : "is cut by"} ${box.localName}`);
    }
    if (own.length < 2 || node.parentElement.closest(".address")) continue;
    for (const { 0: word, index } of node.data.matchAll(ORDINARY_WORD)) {
      const tops = lines(node, index, index + word.length).map(({ top }) => Math.round(top));
      if (new Set(tops).size > 1) faults.add(`“${word}” is broken`);
    }
  }

  inked.sort((a, b) => a.top - b.top);
  inked.forEach((a, n) => {
    for (let m = n + 1; m < inked.length && inked[m].top < a.bottom - SLACK; m++) {
      const b = inked[m];
      const shared = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      if (a.node !== b.node && shared > SLACK) faults.add(`${a.text} runs into ${b.text}`);
    }
  });
  return [...faults];
};
