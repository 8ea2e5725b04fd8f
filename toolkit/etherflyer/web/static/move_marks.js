// A move as it is drawn on the table: where she can end, her path, her arcs, her shot, her faults.

import { svg } from "./dom.js";
import { gunMarks } from "./gun_marks.js";
import { arrowhead, corners, hexagon, line, star, towards } from "./shapes.js";

/** @typedef {import("./shapes.js").Point} Point */
/** @typedef {import("./table.js").Table} Table */
/** @typedef {{at: Point, heading: number}} Pose */
/**
 * @typedef {object} Attack
 * @property {"fire" | "board"} kind
 * @property {string} target
 * @property {string} [brief]
 * @property {string} [words]
 * @property {string} [odds]
 * @property {Point} [from]
 * @property {Point} [to]
 */
/**
 * @typedef {object} Verdict
 * @property {boolean} legal
 * @property {string} plot
 * @property {string} move the plot without its attack
 * @property {Pose | null} so_far
 * @property {{text: string, at: Point}[]} faults
 * @property {string[]} notes
 * @property {{ship: string, phase: number, start: Pose, end: Pose, path: Point[],
 *   unflown: Point[]}[]} moves
 * @property {Pose} end
 * @property {Pose[]} facings
 * @property {import("./gun_marks.js").Guns | null} guns
 * @property {import("./gun_marks.js").Balked[]} balked
 * @property {Attack | null} attack
 * @property {Attack[]} targets
 */

/**
 * @param {Table} table
 * @param {Point[]} reach
 * @param {Verdict | undefined} verdict
 */
export function moveMarks(table, reach, verdict) {
  const dots = svg("path", {
    class: "reach",
    d: reach.map((at) => `${line([table.paper(at)])}h0`).join(""),
    "stroke-width": Math.max(2, Math.min(7, table.scale * 0.42)),
  });
  const own = table.scene.ships.find(({ id }) => id === table.picked);
  if (!verdict || !own) return { under: [dots] };
  const side = { class: `side-${own.side % 6}` };
  return {
    under: [svg("g", side, ...ground(table, own, verdict)), dots],
    over: [svg("g", side, ...course(table, own, verdict)), ...attacks(table, verdict)].concat([
      ...faults(table, verdict, own.across * table.scale),
    ]),
  };
}

/**
 * @param {Table} table
 * @param {import("./table.js").Vessel} own
 * @param {Verdict} verdict
 */
function* ground(table, own, verdict) {
  yield* gunMarks(table, verdict);
  const size = own.across * table.scale;
  const swept = verdict.moves
    .filter(({ ship }) => ship === own.id)
    .flatMap(({ path }) => path.map(table.paper))
    .flatMap((at, n, points) => [
      svg("path", { class: "solid", d: hexagon(at, size, own.heading), "stroke-width": 0 }),
      svg("path", { d: line(points.slice(n, n + 2)), "stroke-width": corners(size) }),
    ]);
  yield svg("g", { class: "swept" }, ...swept);
}

/**
 * @param {Table} table
 * @param {import("./table.js").Vessel} own
 * @param {Verdict} verdict
 */
function* course(table, own, { moves, end, so_far }) {
  const [size, at] = [own.across * table.scale, table.paper(end.at)];
  yield svg("path", { class: "ghost", d: hexagon(at, size, end.heading) });
  for (const move of moves) {
    const kind = move.ship !== own.id ? "other" : move.phase === 2 ? "second" : "";
    yield svg("path", { class: `course ${kind}`, d: line(move.path.map(table.paper)) });
    yield svg("path", { class: "course unflown", d: line(move.unflown.map(table.paper)) });
    const [cx, cy] = table.paper(move.end.at);
    if (!kind) yield svg("circle", { class: "base", cx, cy, r: 3.5 });
  }
  const arrow = Math.max(10, Math.min(22, size * 0.55));
  const tip = towards(at, end.heading, arrow * 0.7);
  if (!own.fort) yield svg("path", { class: "solid", d: arrowhead(tip, end.heading, arrow) });
  if (so_far) {
    const [cx, cy] = table.paper(so_far.at);
    yield svg("circle", { class: "handle", cx, cy, r: 6 });
  }
}

/**
 * @param {Table} table
 * @param {Verdict} verdict
 */
function* attacks(table, { attack, targets }) {
  if (attack?.from && attack.to) {
    const [from, to] = [table.paper(attack.from), table.paper(attack.to)];
    yield svg("path", { class: "shot", d: line([from, to]) });
    yield svg("path", { class: "burst", d: star(to, 9) });
    const middle = from.map((value, axis) => 0.4 * value + 0.6 * to[axis]);
    if (attack.words) yield table.label(middle, `${attack.brief}: ${attack.words}`, "words");
  }
  for (const { target, kind, brief = "" } of targets) {
    const ship = table.scene.ships.find(({ id }) => id === target);
    if (ship && kind === "fire" && target !== attack?.target) {
      const out = (ship.across * table.scale) / 2 + 22;
      yield table.label(towards(table.paper(ship.at), ship.heading, out), brief, "words");
    }
  }
}

/**
 * @param {Table} table
 * @param {Verdict} verdict
 * @param {number} size
 */
function* faults(table, verdict, size) {
  /** @type {Map<string, number[]>} */
  const numbers = new Map();
  verdict.faults.forEach(({ at }, n) => {
    numbers.set(`${at}`, [...(numbers.get(`${at}`) ?? []), n + 1]);
  });
  const r = Math.max(11, Math.min(30, corners(size) / 2 + 3));
  for (const [row, here] of [...numbers.values()].entries()) {
    const [cx, cy] = table.paper(verdict.faults[here[0] - 1].at);
    yield svg("circle", { class: "ring", cx, cy, r });
    const words = verdict.faults.length > 1 ? `Fault ${here.join(", ")}` : "Fault";
    const out = (r + 4 * words.length + 4) * (row % 2 ? -1 : 1);
    yield table.label([cx + out, cy], words, "alarm");
  }
}
