// The parts of a game that are only read: the score, the vessels' records, the dice and the log.

import { el, link, svg, worded } from "./dom.js";

/** @typedef {{hits: number[], misses: number[]}} Throw */
/** @typedef {{turn: number, side: number, text: string, dice: Throw[]}} Happening */

const PIPS = ["4", "08", "048", "0268", "02468", "023568"];

/** @param {number} side */
export function ink(side) {
  return side < 0 ? "nobody" : `side-${side % 6}`;
}

/** @param {{name: string, score: string}[]} scores */
export function scoresOf(scores) {
  return scores.map(({ name, score }, side) =>
    el(
      "li",
      { class: ink(side) },
      el("img", { src: link("art/badge", { side }), alt: "", width: 20, height: 20 }),
      el("span", {}, name),
      el("b", {}, score),
    ),
  );
}

/** @param {number} dice */
export function countDice(dice) {
  return `${dice} ${dice === 1 ? "die" : "dice"}`;
}

/** @param {{order: any[], ships: any[], mover?: string}} moment */
export function orderOf({ order, ships, mover }) {
  return order.map(({ id, speed, tied }) => {
    const { side, fort } = ships.find((ship) => ship.id === id);
    const attributes = { class: ink(side), "aria-current": id === mover && "true" };
    const pace = el("b", {}, fort ? "fort" : `${speed}`);
    return el("li", attributes, `${id} `, pace, tied && el("i", {}, " tie"));
  });
}

/** @param {any} ship */
export function recordOf(ship) {
  const { hull, damage, fresh } = ship;
  const share = (/** @type {number} */ boxes) => `${(100 * boxes) / hull}%`;
  const bar = svg(
    "svg",
    { class: "hull", "aria-hidden": "true" },
    svg("rect", { class: "fresh", width: share(damage + fresh), height: "100%" }),
    svg("rect", { class: "struck", width: share(damage), height: "100%" }),
    ...ship.bands.map((/** @type {number} */ from) =>
      svg("line", { x1: share(from), x2: share(from), y2: "100%" }),
    ),
  );
  const speed = ship.speed === null ? "" : `speed ${ship.speed}, `;
  const handling = ship.fort ? "a fort" : `${speed}top ${ship.max_speed} · Turn ${ship.turn}`;
  const values = `${countDice(ship.guns)} · ${handling}`;
  return el(
    "li",
    { class: `record ${ink(ship.side)}` },
    el("b", {}, ship.name),
    el("span", {}, `hull ${hull - damage - fresh} of ${hull}`),
    bar,
    el("small", {}, `Class ${ship.class} · `, ship.fate ? el("em", {}, ship.fate) : values),
  );
}

/**
 * @param {number} face
 * @param {boolean} hit
 */
function die(face, hit) {
  const pips = [...PIPS[face - 1]].map((place) =>
    svg("circle", { cx: 5 + 5 * (+place % 3), cy: 5 + 5 * Math.floor(+place / 3), r: 1.8 }),
  );
  return svg("svg", { class: hit ? "die hit" : "die", viewBox: "0 0 20 20" }, ...pips);
}

/**
 * @param {Happening} event
 * @param {import("./dom.js").Child[]} more
 */
export function happening({ side, text, dice }, ...more) {
  const throws = dice.map(({ hits, misses }, n) => {
    const faces = [...hits, ...misses];
    const label = `${n ? "Rolled again" : "Rolled"}: ${faces.join(", ")}`;
    const shown = faces.map((face, place) => die(face, place < hits.length));
    return el(
      "span",
      { role: "img", "aria-label": label },
      n > 0 && el("i", {}, "again"),
      ...shown,
    );
  });
  return el(
    "div",
    { class: `event ${ink(side)}` },
    el("p", {}, ...worded(text)),
    ...more,
    throws.length > 0 && el("div", { class: "dice" }, ...throws),
  );
}

/**
 * The latest first, under its turn.
 * @template {Happening} E
 * @param {E[]} events
 * @param {(event: E) => HTMLElement} show
 */
export function logOf(events, show = (event) => happening(event)) {
  if (!events.length) return [el("p", { class: "empty" }, "Nothing has happened yet.")];
  return events
    .toReversed()
    .flatMap((event, n, every) => [
      event.turn !== every[n - 1]?.turn && el("h3", {}, `Turn ${event.turn}`),
      show(event),
    ]);
}
