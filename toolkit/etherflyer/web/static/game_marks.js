// What a game draws on the table: the turn's tracks and shots, and a course that is being chosen.

import { svg } from "./dom.js";
import { ink } from "./ledger.js";
import { arrowhead, hexagon, line, star, towards } from "./shapes.js";

/** @typedef {import("./shapes.js").Point} Point */
/** @typedef {import("./table.js").Table} Table */

/**
 * @param {Table} table
 * @param {{from: Point, to: Point}} shot
 * @param {string} words
 * @param {boolean} bursts
 */
function shotMarks(table, { from, to }, words, bursts) {
  const [start, end] = [table.paper(from), table.paper(to)];
  const middle = start.map((value, axis) => 0.45 * value + 0.55 * end[axis]);
  return [
    svg("path", { class: "aim", d: line([start, end]) }),
    ...(bursts ? [svg("path", { class: "burst", d: star(end, 8) })] : []),
    ...(words ? [table.label(middle, words, "words")] : []),
  ];
}

/**
 * @param {Table} table
 * @param {{trails: {ship: string, path: Point[]}[], shots: any[], ships: any[]}} moment
 * @param {boolean} withShots
 */
export function pastMarks(table, { trails, shots, ships }, withShots = true) {
  const inkOf = (/** @type {string} */ id) => ink(ships.find((ship) => ship.id === id).side);
  return {
    under: trails.map(({ ship, path }) =>
      svg("path", { class: `trail ${inkOf(ship)}`, d: line(path.map(table.paper)) }),
    ),
    over: (withShots ? shots : []).map((shot) =>
      svg("g", { class: inkOf(shot.ship) }, ...shotMarks(table, shot, "", shot.hits > 0)),
    ),
  };
}

/**
 * @param {Table} table
 * @param {Point[]} ends
 * @param {any} course
 */
export function courseMarks(table, ends, { path, end, guns, attacks }) {
  const own = table.scene.ships.find(({ id }) => id === table.picked);
  if (!own) return { under: [], over: [] };
  const outline = (/** @type {Point[]} */ points) => `${line(points.map(table.paper))}Z`;
  const [size, at, side] = [own.across * table.scale, table.paper(end.at), ink(own.side)];
  const arrow = Math.max(10, Math.min(22, size * 0.55));
  const tip = towards(at, end.heading, arrow * 0.7);
  const field = guns && [
    svg("path", { class: "arc", d: outline(guns.front) + outline(guns.rear) }),
    svg("path", { class: "range", d: outline(guns.range) }),
  ];
  const dots = svg("path", {
    class: "reach",
    d: ends.map((place) => `${line([table.paper(place)])}h0`).join(""),
    "stroke-width": Math.max(3, Math.min(8, table.scale * 0.5)),
  });
  const flown = [
    svg("path", { class: "ghost", d: hexagon(at, size, end.heading) }),
    dots,
    svg("path", { class: "course", d: line(path.map(table.paper)) }),
    svg("path", { class: "solid", d: arrowhead(tip, end.heading, arrow) }),
    ...attacks
      .slice(0, 4)
      .flatMap((/** @type {any} */ one) => shotMarks(table, one, one.brief, false)),
  ];
  return {
    under: [svg("g", { class: side }, ...(field ?? []))],
    over: [svg("g", { class: side }, ...flown)],
  };
}
