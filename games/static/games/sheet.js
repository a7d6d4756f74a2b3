// Scrolls the score sheet, and not the page, to its current turn or else to its end.

export function showCurrent() {
  const sheet = document.getElementById("sheet");
  const row = sheet.querySelector("[aria-current]");
  sheet.scrollTop = row ? row.offsetTop - sheet.clientHeight / 2 : sheet.scrollHeight;
}
