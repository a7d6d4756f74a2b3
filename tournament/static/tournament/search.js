// Narrows the lists as a name is typed, without asking the server.

const form = document.querySelector("form.search");
const lists = document.getElementById("lists");
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const namesIn = (row) => [...row.querySelectorAll(":scope > a, td > a")].map((a) => a.textContent);

function narrow() {
  const words = fold(form.q.value).split(/\s+/);
  const rows = [...lists.querySelectorAll("tbody tr, .names li")];
  for (const row of rows) {
    const names = fold(namesIn(row).join(" "));
    row.hidden = !words.every((word) => names.includes(word));
  }
  document.getElementById("no-match").hidden = !rows.length || rows.some((row) => !row.hidden);
}

form.querySelector("button").hidden = true;
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", narrow);
lists.addEventListener("live:changed", narrow);
narrow();
