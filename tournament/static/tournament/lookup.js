// Offers those on the director's rating lists as a name is typed, and fills in the one that is picked.

import { parse, request } from "../base/request.js";

const SHORTEST = 3;
const words = (name) => name.toLowerCase().match(/\p{L}{2,}/gu) ?? [];

function lookUp(input) {
  const [box, note] = ["div", "p"].map((tag) => document.createElement(tag));
  const options = () => [...box.querySelectorAll("li")];
  const active = () => box.querySelector("[aria-selected=true]");
  // A form that comes back with a question still has what was filled in.
  const hidden = ["member", "career_games", "deviation", "last_played"]
    .map((name) => input.form.elements[name])
    .filter((field) => field?.type === "hidden" && field.value);
  let filled = hidden.map((field) => ({ field, before: "", value: field.value }));
  let picked = input.value;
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
  function unpick() {
    for (const { field, before, value } of filled) if (field.value === value) field.value = before;
    filled = [];
    note.replaceChildren();
  }

  function pick(option) {
    unpick();
    picked = input.value = option.querySelector("strong").textContent;
    for (const { className, value } of option.querySelectorAll("data")) {
      const field = input.form.elements[className];
      if (!field) continue;
      filled.push({ field, before: field.value, value });
      field.value = value;
    }
    note.append(...option.querySelector("small").childNodes);
    show(null);
  }

  input.addEventListener("input", async () => {
    // A spelling may be mended, but another person must not get these figures.
    const [now, then] = [words(input.value), words(picked)];
    if (now.length < Math.min(then.length, 2) || !now.some((word) => then.includes(word))) unpick();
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
