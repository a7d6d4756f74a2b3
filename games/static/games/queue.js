// Turns on their way to the server: one at a time, in the order typed. Each keeps its key and the
// revision it was first sent with, so sending it again can never enter it twice. After a refusal
// nothing more is sent until that turn is mended, since the rest would go to the wrong players.

const RETRY_MS = 1500;
const PATIENCE_MS = 8000;
const STORE = `turns:${location.pathname}`;

export class Queue {
  entries = JSON.parse(sessionStorage.getItem(STORE) ?? "[]");
  trouble = null; // "unreachable" or "signed-out"
  #sending = false;

  // `changed(html)` is called whenever the queue moves, with the server's fragments if it answered.
  constructor(revision, token, changed) {
    Object.assign(this, { revision, token, changed });
    setInterval(() => this.send(), RETRY_MS);
    addEventListener("beforeunload", (event) => this.entries.length && event.preventDefault());
  }

  get refused() {
    return this.entries[0]?.refused ? this.entries[0] : null;
  }

  add(fields) {
    this.entries.push(entryOf(fields));
    this.#moved();
    this.send();
  }

  mend(fields) {
    this.entries[0] = entryOf(fields);
    this.#moved();
    this.send();
  }

  // The next turn was typed to follow the one that is dropped, so it needs a look too.
  dropRefused() {
    this.entries.shift();
    if (this.entries.length) this.entries[0].refused = true;
    this.#moved();
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.entries.length && !this.refused) {
      const entry = this.entries[0];
      entry.fields.revision ??= this.revision;
      this.#keep();
      const answer = await this.#post(entry.fields);
      this.trouble = typeof answer === "string" ? answer : null;
      if (this.trouble) {
        this.#moved();
        break;
      }
      this.revision = answer.revision;
      if (answer.saved) this.entries.shift();
      else entry.refused = true;
      this.#moved(answer.html);
    }
    this.#sending = false;
  }

  #keep() {
    sessionStorage.setItem(STORE, JSON.stringify(this.entries));
  }

  #moved(html) {
    this.#keep();
    this.changed(html);
  }

  async #post(fields) {
    const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: this.token });
    try {
      const response = await fetch(location.pathname, { method: "POST", body, signal: AbortSignal.timeout?.(PATIENCE_MS) });
      return response.redirected || response.status === 403 ? "signed-out" : await response.json();
    } catch {
      return "unreachable";
    }
  }
}

const entryOf = (fields) => ({ fields: { ...fields, key: crypto.getRandomValues(new Uint32Array(4)).join("-") } });
