// Writes on their way to the site, sent one at a time in the order typed. Each stays in the
// browser's storage until the site has answered for it, and carries a key, so sending it again can
// never save it twice. An entry is `{ url, fields }`, with whatever else its page keeps in it.

import { request, Trouble } from "./request.js";

const RETRY_MS = 1500;

export class Outbox {
  trouble = null; // the `Trouble` that holds everything up, if any
  #sending = false;

  // - `storage` and `prefix`: where the entries are kept.
  // - `inOrder`: after a refusal, send nothing more until that entry is mended or dropped.
  // - `sending(entry)`: may complete an entry just before it goes.
  // - `changed(entry, answer)`: hears of each answer, `{ saved, message }`, and of trouble, with none.
  //   An entry that was not saved is kept, with `failure` set.
  constructor({ storage, prefix, token, inOrder = false, sending = () => {}, changed }) {
    Object.assign(this, { storage, prefix, token, inOrder, sending, changed });
    addEventListener("online", () => this.send());
    setInterval(() => this.send(), RETRY_MS);
  }

  get entries() {
    const names = Object.keys(this.storage).filter((name) => name.startsWith(this.prefix));
    return names.map((name) => JSON.parse(this.storage[name])).sort((a, b) => a.at - b.at);
  }

  // It goes last, unless it is given the `at` of an entry whose place it takes.
  add(entry, at = (this.entries.at(-1)?.at ?? 0) + 1) {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const added = { ...entry, failure: null, key, at };
    this.keep(added);
    queueMicrotask(() => this.send());
    return added;
  }

  keep(entry) {
    this.storage.setItem(this.prefix + entry.key, JSON.stringify(entry));
  }

  drop(entry) {
    this.storage.removeItem(this.prefix + entry.key);
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    try {
      for (let entry = this.#next(); entry; entry = this.#next()) {
        const answer = await this.#post(entry);
        if (answer?.saved) this.drop(entry);
        else if (answer) this.keep(Object.assign(entry, { failure: answer.message || true }));
        this.changed(entry, answer);
        if (!answer) break;
      }
    } finally {
      this.#sending = false;
    }
  }

  #next() {
    return this.entries.slice(0, this.inOrder ? 1 : undefined).find((entry) => !entry.failure);
  }

  // A refusal by an error page is an answer too, and has the page's `notice`.
  async #post(entry) {
    this.sending(entry);
    this.keep(entry);
    const fields = { ...entry.fields, key: entry.key, csrfmiddlewaretoken: this.token };
    const options = { method: "POST", body: new URLSearchParams(fields) };
    this.trouble = null;
    try {
      return JSON.parse(await request(entry.url, { ...options, headers: { "X-Live": "1" } }));
    } catch (error) {
      const { kind, message, notice } = error;
      if (kind === "refused") return { saved: false, message, notice };
      this.trouble = kind ? error : new Trouble("unreachable");
    }
  }
}
