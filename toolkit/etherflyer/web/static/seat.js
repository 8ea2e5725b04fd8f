// This seat's line to its game. Only the server's view changes the screen, never a step's reply.

import { el, fill, given, link, one } from "./dom.js";
import { complain } from "./messages.js";
import { ask, pause, Refusal } from "./server.js";

const [RETRY_MS, DOUBLE_TAP_MS] = [1000, 350];
// A phone that has slept may wait for ever on a connection that is gone.
const PATIENCE_MS = 8000;
const LOST = "The game cannot be reached. Nothing is lost, and this screen will keep trying.";
const UNSURE = "There was no answer. If that step was not taken, it is still here to be taken.";

/** @type {{view: any, busy: boolean}} */
export const seat = { view: undefined, busy: false };

/**
 * @param {string} route
 * @param {Record<string, any>} query
 */
export function address(route, query = {}) {
  return link(`game/${route}`, given.file ? { file: given.file, ...query } : query);
}

// The second half of a double tap could land on the next choice, which nobody has yet seen.
// Not every phone counts its taps, so a finger is judged by the time alone.
let [stepped, touched] = [0, 0];
addEventListener("touchend", ({ timeStamp }) => {
  touched = timeStamp;
});
addEventListener(
  "click",
  (event) => {
    const within = event.detail > 1 ? RETRY_MS : touched > stepped ? DOUBLE_TAP_MS : 0;
    if (!stepped || event.timeStamp - stepped >= within) return;
    event.stopPropagation();
    event.preventDefault();
  },
  { capture: true },
);

/** @param {boolean} busy */
function setBusy(busy) {
  seat.busy = busy;
  one("#act").ariaBusy = `${busy}`;
}

/**
 * Ask about the position on the screen. Gives nothing if it is refused, or the game has moved on.
 * @param {string} route
 * @param {object} body
 */
export async function consult(route, body) {
  const { at } = seat.view;
  try {
    const reply = await ask(address(route), { at, ...body });
    return at === seat.view.at ? reply : undefined;
  } catch (error) {
    if (at === seat.view.at) complain(error);
  }
}

/**
 * Take a step, and say whether it was taken. No other is sent until the screen has caught up.
 * @param {object} step
 */
export async function take(step) {
  if (seat.busy) return false;
  const { at, tag } = seat.view;
  stepped = performance.now();
  setBusy(true);
  try {
    await ask(address("step"), { at, ...step }, PATIENCE_MS);
    setTimeout(() => seat.view.tag === tag && setBusy(false), 2 * RETRY_MS);
    return true;
  } catch (error) {
    setBusy(false);
    complain(error instanceof Refusal && !error.status ? Refusal.of(UNSURE) : error);
    return false;
  }
}

/**
 * Show each new view, for ever. A tab that is hidden asks nothing, and catches up when it is seen.
 * @param {(view: any, before: any) => void} show
 */
export async function keepUp(show) {
  for (;;) {
    if (document.hidden) {
      await new Promise((seen) => addEventListener("visibilitychange", seen, { once: true }));
    }
    try {
      const view = await ask(
        address("view", { seen: seat.view?.tag ?? "" }),
        undefined,
        PATIENCE_MS,
      );
      fill(one("#banner"));
      if (!view) continue;
      const before = seat.view;
      seat.view = view;
      setBusy(false);
      show(view, before);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const text = error.status ? error.message : LOST;
      if (one("#banner").textContent !== text) fill(one("#banner"), el("p", {}, text));
      await pause(RETRY_MS);
    }
  }
}
