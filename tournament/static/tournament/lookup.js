// Offers those on the director's rating lists as a name is typed, and fills in the one that is picked.

import { parse, request } from "../base/request.js";
import { searchWords } from "./names.js";

const SHORTEST = 3;
const CUT_AT = 20; // letters of a name in WESPA's text

// Accents, signs and the order of words may be mended, and a name that was cut may be finished.
function isSame(typed, listed) {
  const [now, then] = [searchWords(typed), searchWords(listed)];
  const [letters, start] = [now.join(""), then.join("")];
  if (listed.length === CUT_AT ? letters.startsWith(start) : letters === start) return true;
  return now.sort().join() === then.sort().join();
}

function lookUp(input) {
  const [box, note] = ["div", "p"].map((tag) => document.createElement(tag));
  const options = () => [...box.querySelectorAll("li")];
  const active = () => box.querySelector("[aria-selected=true]");
  // A form that comes back with a question still has what was filled in.
  const kept = ["rating", "member", "career_games", "deviation", "last_played"]
    .map((name) => input.form.elements[name])
    .filter((field) => field?.value);
  const figures = kept.map((field) => ({ field, before: "", value: field.value }));
  let picked = kept.some((field) => field.type === "hidden") && {
    name: input.value,
    figures,
    facts: [],
  };
  let filled = picked ? figures : null;
  let asked = 0;

  box.className = "suggestions";
  note.className = "help picked";
  note.setAttribute("role", "status");
  input.after(box, note);
  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", `${input.id}-list`);

  function show(list) {
    asked += 1; // an answer that is still on its way is no longer wanted
    const any = Boolean(list?.querySelector("li"));
    box.replaceChildren(...(any ? [Object.assign(list, { id: `${input.id}-list` })] : []));
    input.setAttribute("aria-expanded", any);
    mark(null);
  }

  function mark(option) {
    for (const each of options()) {
      each.setAttribute("aria-selected", each === option);
      each.id = each === option ? `${input.id}-active` : "";
    }
    input.setAttribute("aria-activedescendant", option?.id ?? "");
    option?.scrollIntoView({ block: "nearest" });
  }

  // What the director has typed over since stays.
  function empty() {
    for (const { field, before, value } of filled ?? [])
      if (field.value === value) field.value = before;
    filled = null;
    note.replaceChildren();
  }

  function fill() {
    filled = picked.figures.map((each) => ({ ...each, before: each.field.value }));
    for (const { field, value } of filled) field.value = value;
    note.append(...picked.facts);
  }

  function pick(option) {
    empty();
    input.value = option.querySelector("strong").textContent;
    picked = {
      name: input.value,
      figures: [...option.querySelectorAll("data")]
        .map(({ className, value }) => ({ field: input.form.elements[className], value }))
        .filter(({ field }) => field),
      facts: [...option.querySelector("small").childNodes],
    };
    fill();
    show(null);
  }

  input.addEventListener("input", async () => {
    // Not even a sister may get these figures. They come back with the name.
    if (!(picked && isSame(input.value, picked.name))) empty();
    else if (!filled) fill();
    const typed = input.value.trim();
    if (typed.length < SHORTEST) return show(null);
    const mine = ++asked;
    // With no answer the name is simply typed.
    const html = await request(`${input.dataset.lookup}?q=${encodeURIComponent(typed)}`).catch(
      () => "",
    );
    if (mine === asked) show(parse(html).querySelector("[role=listbox]"));
  });

  input.addEventListener("keydown", (event) => {
    const [all, step] = [options(), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (step && all.length)
      mark(all.at((Math.max(all.indexOf(active()), -(step > 0)) + step) % all.length));
    else if (event.key === "Enter" && active()) pick(active());
    else if (event.key === "Escape" && all.length) show(null);
    else return;
    event.preventDefault();
  });

  input.addEventListener("blur", () => show(null));
  box.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays
  box.addEventListener("click", ({ target }) => target.closest("li") && pick(target.closest("li")));
  show(null);
}

for (const input of document.querySelectorAll("[data-lookup]")) lookUp(input);
