// Asking the site, and telling why there is no answer.

const TIMEOUT_MS = 8000;
const DISK_FULL = 507;

// `kind` is "unreachable", "signed-out" or "disk-full", which pass; or "refused", which does not:
// the thing is gone, or no longer the visitor's. `notice` then has the site's words and its way on.
export class Trouble extends Error {
  constructor(kind, notice = null) {
    super(notice?.querySelector("p")?.textContent ?? kind);
    Object.assign(this, { kind, notice });
  }
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// The text of a good answer. Anything else throws a `Trouble`.
export async function request(url, options = {}) {
  const signal = AbortSignal.timeout?.(TIMEOUT_MS);
  try {
    const response = await fetch(url, { signal, ...options });
    const text = await response.text();
    throwIfTrouble(response.status, response.url, text);
    return text;
  } catch (error) {
    throw error instanceof Trouble ? error : new Trouble("unreachable");
  }
}

export function throwIfTrouble(status, url, text) {
  if (status === DISK_FULL) throw new Trouble("disk-full");
  if (!status || status >= 500) throw new Trouble("unreachable");
  if (new URL(url).pathname === "/login/") throw new Trouble("signed-out");
  if (status < 400) return;
  const notice = parse(text).getElementById("error");
  // Without the site's own words, it is the venue's network that has answered.
  if (!notice) throw new Trouble("unreachable");
  throw "staleForm" in notice.dataset ? new Trouble("signed-out") : new Trouble("refused", notice);
}
