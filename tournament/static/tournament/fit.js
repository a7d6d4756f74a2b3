// Shrinks the type in each `.fitted` box until all of it shows, on a screen or a sheet that cannot scroll.

const SMALLEST = 30; // per cent
const overflows = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;

function fit() {
  for (const box of document.querySelectorAll(".fitted")) {
    for (let size = 100; size >= SMALLEST; size -= 2) {
      box.style.fontSize = `${size}%`;
      if (!overflows(box)) break;
    }
  }
}

for (const change of ["load", "resize", "live:changed"]) addEventListener(change, fit);
