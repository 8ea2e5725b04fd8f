// Hints, from whichever captain this seat last asked.

import { button, el, given, paragraphs } from "./dom.js";
import { toast } from "./messages.js";
import { consult } from "./seat.js";

const PATIENCE_MS = 2000;
const SLOW = "He is thinking. A sea-lord’s first move on a computer takes about a minute.";

const adviser = () => sessionStorage.getItem("adviser") ?? "admiral";

/** @param {string[]} ships those whose speeds are wanted */
export async function askAdvice(ships) {
  const waiting = setTimeout(toast, PATIENCE_MS, SLOW);
  const advice = await consult("hint", { ships, adviser: adviser() });
  clearTimeout(waiting);
  return advice;
}

/** @param {() => unknown} hint */
export function hintButton(hint) {
  return button("Hint", hint, { id: "hint" });
}

/**
 * A hint's reasons, and the other captains who could be asked.
 * @param {string[]} why
 * @param {() => unknown} hint
 */
export function reasons(why, hint) {
  if (!why.length) return false;
  const change = (/** @type {any} */ { target }) => {
    sessionStorage.setItem("adviser", target.value);
    hint();
  };
  const options = given.advisers.map((/** @type {string[]} */ [value, name]) =>
    el("option", { value, selected: value === adviser() }, name),
  );
  const select = el("select", { id: "adviser", change }, ...options);
  const label = el("label", { class: "adviser" }, "Advice from", select);
  return el("div", { id: "why", class: "notice" }, ...paragraphs(why, ""), label);
}
