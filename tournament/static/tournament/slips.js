// The slips that have been typed: each waits in the outbox, under a note of how it stands.
// A slip is `{ url, fields, typed, scores }`, where `typed` is the slip in words.
// An answer to "Who started?" travels the same way, and `follows` is the key of its slip.

import { refresh } from "../base/live.js";
import { Outbox } from "../base/outbox.js";

const SAVED_SHOWN = 6;
const TONES = { saved: "success", sending: "", failed: "error" };

export class Slips {
  #notes = new Map();

  // `refused(slip)` hears of a refusal, and `retype(slip)` puts its scores back into the form.
  constructor(event, token, { retype, refused }) {
    const changed = (slip, answer) => this.#answered(slip, answer);
    Object.assign(this, { retype, refused });
    this.outbox = new Outbox({ storage: localStorage, prefix: `slip:${event}:`, token, changed });
    for (const slip of this.outbox.entries)
      this.#show(slip, slip.failure ? "failed" : "sending", slip.failure);
    this.outbox.send();
  }

  add(slip) {
    const added = this.outbox.add(slip);
    this.#show(added, "sending");
    showLatest();
    return added;
  }

  // Sends `slip` again with other `fields`, in its place.
  #amend(slip, fields) {
    this.#drop(slip);
    this.add({ ...slip, fields: { ...slip.fields, ...fields } });
  }

  #drop(slip) {
    this.outbox.drop(slip);
    this.#notes.get(slip.key)?.remove();
  }

  #answered(slip, answer) {
    if (!answer) {
      const held = this.outbox.entries.filter((entry) => !entry.failure);
      for (const entry of held) this.#show(entry, this.outbox.trouble.kind);
      return;
    }
    if (!answer.saved) {
      const link = answer.notice?.querySelector("a");
      const wayOn = link && { href: link.getAttribute("href"), textContent: link.textContent };
      this.outbox.keep(
        Object.assign(slip, { theirs: answer.version, theirStart: answer.seen_started, wayOn }),
      );
      this.refused(slip);
    }
    this.#show(slip, answer.saved ? "saved" : "failed", answer.message);
    const totals = this.#notes.get(slip.key).querySelector("[data-totals]");
    totals.textContent = answer.totals ?? "";
    const followed = this.#notes.get(slip.follows);
    if (answer.saved && followed?.matches(".success")) followed.remove();
    showLatest();
    refresh().catch(() => {});
  }

  #show(slip, state, message = "") {
    const note = this.#notes.get(slip.key) ?? this.#newNote(slip);
    if (state === "failed" || !this.#notes.has(slip.key)) list().prepend(note);
    this.#notes.set(slip.key, note);
    note.className = `note ${TONES[state] ?? "warning"}`;
    for (const part of note.querySelectorAll("[data-state]"))
      part.hidden = part.dataset.state !== state;
    for (const part of note.querySelectorAll("[data-message]")) part.textContent = message;
    if (state === "failed") this.#offerWaysOn(note, slip);
    for (const old of [...list().querySelectorAll(".success")].slice(SAVED_SHOWN)) old.remove();
  }

  #newNote(slip) {
    const note = document.getElementById("slip-note").content.firstElementChild.cloneNode(true);
    note.querySelector("[data-typed]").textContent = slip.typed;
    return note;
  }

  #offerWaysOn(note, slip) {
    const offer = (name, possible, rest) =>
      Object.assign(note.querySelector(`[data-do=${name}]`), { hidden: !possible }, rest);
    const theirs = { version: slip.theirs, seen_started: slip.theirStart ?? "" };
    const retype = () => {
      this.#drop(slip);
      this.retype(slip);
    };
    offer("overwrite", slip.theirs, { onclick: () => this.#amend(slip, theirs) });
    offer("retype", !slip.theirs && !slip.wayOn && slip.scores, { onclick: retype });
    offer("resend", slip.wayOn, { onclick: () => this.#amend(slip, {}) });
    offer("leave", slip.wayOn, slip.wayOn);
    offer("drop", true, { onclick: () => this.#drop(slip) });
  }
}

const list = () => document.getElementById("slips");
const showLatest = () => list().firstElementChild?.scrollIntoView({ block: "nearest" });
