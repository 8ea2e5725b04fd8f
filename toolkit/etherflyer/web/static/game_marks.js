// What a game draws on the table: the turn's tracks and shots, and a course that is being chosen.

import { svg } from "./dom.js";
import { gunMarks } from "./gun_marks.js";
import { ink } from "./ledger.js";
import { arrowhead, bearingOf, distance, hexagon, line, star, towards } from "./shapes.js";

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
export function courseMarks(table, ends, course) {
  const { path, end, attacks } = course;
  const own = table.scene.ships.find(({ id }) => id === table.picked);
  if (!own) return { under: [], over: [] };
  const [size, at, side] = [own.across * table.scale, table.paper(end.at), ink(own.side)];
  const arrow = Math.max(10, Math.min(22, size * 0.55));
  const tip = towards(at, end.heading, arrow * 0.7);
  const dots = svg("path", {
    class: "reach",
    d: ends.map((place) => `${line([table.paper(place)])}h0`).join(""),
    "stroke-width": Math.max(3, Math.min(8, table.scale * 0.5)),
  });
  const flown = [
    svg("path", { class: "ghost", d: hexagon(at, size, end.heading) }),
    svg("path", { class: "course", d: line(path.map(table.paper)) }),
    svg("path", { class: "solid", d: arrowhead(tip, end.heading, arrow) }),
    dots,
  ];
  const shots = attacks
    .slice(0, 4)
    .flatMap((/** @type {any} */ one) => shotMarks(table, one, one.brief, false));
  return {
    under: [svg("g", { class: side }, ...gunMarks(table, course))],
    over: [svg("g", { class: side }, ...(own.fort ? [] : flown), ...shots)],
  };
}

/**
 * Arrows at the rim, towards the nearest enemy and the nearest mark if they are out of sight.
 * @param {Table} table
 */
export function pointers(table) {
  const { ships, places } = table.scene;
  const own = ships.find(({ id }) => id === table.picked);
  if (!own || !table.shows(own.at)) return [];
  const enemies = ships.filter(({ side, note }) => side !== own.side && !note);
  const marks = places.map(({ at }) => ({ at, id: "mark", side: -1 }));
  const away = (/** @type {{at: Point}} */ { at }) => distance(at, own.at);
  return [enemies, marks].flatMap((group, row) => {
    const [nearest] = group.toSorted((one, other) => away(one) - away(other));
    if (!nearest || table.shows(nearest.at)) return [];
    const from = table.paper(own.at);
    const bearing = bearingOf(from, table.paper(nearest.at));
    let out = 0;
    while (table.shows(table.place(towards(from, bearing, out + 6)))) out += 4;
    const arrow = svg("path", {
      class: "solid",
      d: arrowhead(towards(from, bearing, out), bearing, 13),
    });
    const label = table.label(towards(from, bearing, out - 24 - 18 * row), nearest.id);
    return [svg("g", { class: ink(nearest.side) }, arrow, label)];
  });
}
