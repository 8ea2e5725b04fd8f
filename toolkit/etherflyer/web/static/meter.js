// Each side's share of the wins, with its interval.

import { el, svg } from "./dom.js";

/**
 * @typedef {object} Meter
 * @property {{name: string, side: number, aim: number, score: number, low: number, high: number,
 *   words: string}[]} sides
 * @property {string} caption
 */

/** @param {Meter} meter */
export function meterOf({ sides, caption }) {
  const along = (/** @type {number} */ share) => `${100 * share}%`;
  const rows = sides.map(({ name, side, aim, score, low, high, words }) =>
    el(
      "div",
      { class: `meter side-${side % 6}` },
      el("b", {}, name),
      el("span", {}, words),
      svg(
        "svg",
        { "aria-hidden": "true" },
        svg("rect", { class: "track", y: 5, width: "100%", height: 12 }),
        svg("rect", { class: "share", y: 5, width: along(score), height: 12 }),
        svg("rect", {
          class: "interval",
          x: along(low),
          y: 3,
          width: along(high - low),
          height: 16,
        }),
        svg("line", { class: "aim", x1: along(aim), x2: along(aim), y1: -3, y2: 25 }),
      ),
    ),
  );
  return [...rows, el("small", {}, caption)];
}
