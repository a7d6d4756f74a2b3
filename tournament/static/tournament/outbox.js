// Results on their way to the server. Each stays in this browser's storage until the server has
// answered for it, and carries a key, so sending it again can never enter it twice.

const RETRY_MS = 2000;
const PATIENCE_MS = 8000;
const DISK_FULL = 507;

export class Outbox {
  #sending = false;

  // `report(slip, state, message)` hears of "sending", "waiting", "signed-out", "disk-full", "saved", "failed".
  constructor(event, token, report) {
    Object.assign(this, { prefix: `slip:${event}:`, token, report });
    for (const slip of this.slips()) report(slip, slip.failure ? "failed" : "sending", slip.failure);
    addEventListener("online", () => this.send());
    setInterval(() => this.send(), RETRY_MS);
    this.send();
  }

  slips() {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(this.prefix));
    return names.map((name) => JSON.parse(localStorage[name])).sort((a, b) => a.at - b.at);
  }

  add(slip) {
    const added = { ...slip, failure: null, key: crypto.getRandomValues(new Uint32Array(4)).join("-"), at: Date.now() };
    this.#keep(added);
    this.report(added, "sending");
    this.send();
  }

  drop(slip) {
    localStorage.removeItem(this.prefix + slip.key);
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    const due = () => this.slips().filter((slip) => !slip.failure);
    for (let slip; (slip = due()[0]); ) {
      const answer = await this.#post(slip);
      if (typeof answer === "string") {
        due().forEach((held) => this.report(held, answer));
        break;
      }
      if (answer.saved) this.drop(slip);
      else this.#keep(Object.assign(slip, { failure: answer.message, theirs: answer.version }));
      this.report(slip, answer.saved ? "saved" : "failed", answer.message);
    }
    this.#sending = false;
  }

  #keep(slip) {
    localStorage.setItem(this.prefix + slip.key, JSON.stringify(slip));
  }

  // The server's answer, or the reason why there is none.
  async #post(slip) {
    const body = new URLSearchParams({ ...slip.fields, key: slip.key, csrfmiddlewaretoken: this.token });
    try {
      const response = await fetch(slip.url, { method: "POST", body, signal: AbortSignal.timeout?.(PATIENCE_MS) });
      if (response.redirected || response.status === 403) return "signed-out";
      return response.status === DISK_FULL ? "disk-full" : await response.json();
    } catch {
      return "waiting";
    }
  }
}
