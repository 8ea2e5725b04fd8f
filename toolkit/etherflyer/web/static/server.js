// Asking the server, and following what it is doing.

import { fill, link, one } from "./dom.js";

const GONE = "The page cannot reach etherflyer. If its window was closed, start it again.";
const [FOLLOW_MS, WATCH_MS] = [200, 1500];
const COMPILING =
  "Compiling the simulator for this computer. It is done only once, and may take a minute.";

export class Refusal extends Error {
  /** @param {{problems: {text: string, field: string}[], offers?: any[]}} told */
  constructor({ problems, offers = [] }, status = 0) {
    super(problems.map(({ text }) => text).join(" "));
    this.problems = problems;
    this.offers = offers;
    this.status = status;
  }

  /** @param {string} text */
  static of(text, status = 0) {
    return new Refusal({ problems: [{ text, field: "" }] }, status);
  }
}

/**
 * A connection may break before a reply, or in the middle of one.
 * @returns {never}
 */
function gone() {
  throw Refusal.of(GONE);
}

/**
 * @param {string} path
 * @param {unknown} [body] makes it a POST: a file as it is, and anything else as JSON
 * @param {AbortSignal} [signal]
 */
async function send(path, body, signal) {
  const type = body instanceof Blob ? "application/octet-stream" : "application/json";
  const data = body instanceof Blob ? body : JSON.stringify(body);
  const post = { method: "POST", headers: { "content-type": type }, body: data };
  const reply = await fetch(path, { signal, ...(body === undefined ? {} : post) }).catch(gone);
  if (reply.ok) return reply;
  const words = await reply.text().catch(gone);
  if (words.startsWith('{"problems"')) throw new Refusal(JSON.parse(words), reply.status);
  const fault = "That went wrong, and nothing was done. The terminal has the cause.";
  const told = { 403: words, 413: "That is larger than the limit of 5 MB." }[reply.status];
  throw Refusal.of(told ?? fault, reply.status);
}

/**
 * @param {string} path
 * @param {unknown} [body]
 * @param {number} [patience] in milliseconds
 * @returns {Promise<any>}
 */
export async function ask(path, body, patience) {
  const signal = patience ? AbortSignal.timeout(patience) : undefined;
  return (await send(path, body, signal)).json().catch(gone);
}

/**
 * Save a file. Unlike a plain link, this can be refused without leaving the page.
 * @param {string} path
 */
export async function download(path) {
  const reply = await send(path);
  const [, name = ""] = (reply.headers.get("content-disposition") ?? "").split("''");
  const href = URL.createObjectURL(await reply.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((done) => setTimeout(done, milliseconds));
}

/**
 * Work that is never run twice at once. Asked for while it runs, it runs once more afterwards.
 * @param {(superseded: () => boolean) => Promise<unknown>} work
 */
export function latest(work) {
  let [running, again] = [false, false];
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await work(() => again);
      }
    } finally {
      running = false;
    }
  };
}

/**
 * Show a job's progress until it ends. Once it is `unwanted` it is cancelled, and gives nothing.
 * @param {string} job
 * @param {Element} within has the bar
 * @param {() => boolean} unwanted
 * @returns {Promise<{result: any, notices: string[]} | undefined>}
 */
export async function follow(job, within, unwanted) {
  let cancelled = false;
  for (;;) {
    if (!cancelled && unwanted()) cancelled = await ask(link("cancel", { job }), {});
    const status = await ask(link("job", { job }));
    if (["done", "refused", "cancelled"].includes(status.state) && (cancelled || unwanted()))
      return;
    if (status.state === "refused") throw new Refusal(status);
    if (status.state === "done") return status;
    if (status.state === "cancelled") return;
    if (!cancelled) showProgress(within, status);
    await pause(FOLLOW_MS);
  }
}

/**
 * @param {Element} within
 * @param {{state?: string, done?: number, total?: number}} status
 */
export function showProgress(within, { state, done = 0, total = 0 }) {
  const [bar, line] = [one("progress", within), one(".progress p", within)];
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
  const working = total ? `About ${Math.floor((100 * done) / total)}% done.` : "Getting ready.";
  line.ariaLive = total ? "off" : "polite";
  fill(line, state === "compiling" ? COMPILING : working);
}

/**
 * Call back whenever a file, or with no name any file, is changed from outside this page.
 * It asks now and then, as a stream would hold one of a browser's six connections for each tab.
 * @param {string} file
 * @param {string} stamp
 * @param {() => unknown} changed may return false, to be called again later
 */
export async function watch(file, stamp, changed) {
  for (let seen = stamp; ; ) {
    await pause(WATCH_MS);
    if (document.hidden) continue;
    const now = await ask(link("stamp", { file })).catch(() => ({ stamp: seen }));
    if (now.stamp !== seen && (await changed()) !== false) seen = now.stamp;
  }
}
