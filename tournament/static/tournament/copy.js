// Plain http on a venue's network has no `navigator.clipboard`, so this copies a selection.

const button = document.getElementById("copy");
button.addEventListener("click", () => {
  getSelection().selectAllChildren(document.querySelector(".share code"));
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});
