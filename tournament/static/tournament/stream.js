// Plain http on a venue's network has no `navigator.clipboard`, so this copies a selection.

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(button.previousElementSibling);
    if (document.execCommand("copy")) button.textContent = button.dataset.done;
  });
  button.addEventListener("blur", () => {
    button.textContent = label;
  });
}

// Unlike a picture, a frame does not keep its shape when it is narrowed.
for (const frame of document.querySelectorAll(".chequered iframe")) {
  frame.style.aspectRatio = `${frame.width} / ${frame.height}`;
}
