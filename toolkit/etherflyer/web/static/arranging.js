// Moving, turning and resizing what a draft has on the table, by touch or by key.

import { given, one, set, svg } from "./dom.js";
import { figure } from "./draft.js";
import { bearingOf, corners, distance, line, towards } from "./shapes.js";
import { ARROWS, listen } from "./touch.js";

/** @typedef {import("./shapes.js").Point} Point */
/** @typedef {{list: string, number: number, entry: any}} Found */

const TURN_BY = 15; // degrees
const GRIP = 20; // pixels

/**
 * @param {import("./table.js").Table} table
 * @param {import("./draft.js").Draft} draft
 * @param {object} editor
 * @param {(change: () => unknown, run: unknown) => void} editor.edit
 * @param {(id: string) => void} editor.pick
 * @param {() => void} editor.remove whatever is picked
 * @param {() => number[]} editor.faulty the numbers of the vessels that are to be ringed
 */
export function arrange(table, draft, { edit, pick, remove, faulty }) {
  const form = one("#draft");

  /**
   * Change keys from the table, and keep their fields in step.
   * @param {Found} found
   * @param {Record<string, number>} values
   * @param {unknown} run
   */
  function nudge({ list, number }, values, run) {
    edit(() => {
      for (const [key, value] of Object.entries(values)) {
        draft.put(`${list}.${number}.${key}`, value);
        const field = form[`${list}.${number}.${key}`];
        if (field) field.value = value;
      }
    }, run);
  }

  /** @param {number} radius */
  const resized = (radius) => ({
    radius: Math.min(Math.max(Math.round(2 * radius) / 2, given.radii[0]), given.radii[1]),
  });

  /** Where the ring that turns the picked vessel, or resizes the picked piece, is in pixels. */
  function handle() {
    const found = draft.find(table.picked);
    if (!found) return;
    const { ships, terrain } = table.scene;
    const [ship, piece] = [ships[found.number], terrain[found.number]];
    return found.list === "ship"
      ? ship && towards(table.paper(ship.at), ship.heading, (ship.across * table.scale) / 2 + 40)
      : piece && towards(table.paper(piece.at), 90, piece.radius * table.scale + 1.3 * GRIP);
  }

  table.marks = () => {
    const over = faulty().flatMap((number) => {
      const ship = table.scene.ships[number];
      if (!ship) return [];
      const [[cx, cy], r] = [table.paper(ship.at), corners(ship.across * table.scale) / 2 + 7];
      return [
        svg("circle", { class: "ring", cx, cy, r }),
        table.label([cx + r + 24, cy], "Fault", "alarm"),
      ];
    });
    const [ring, found] = [handle(), draft.find(table.picked)];
    if (!ring || !found) return { over };
    const d = line([table.paper(found.entry.at.map(figure)), ring]);
    return {
      under: [svg("path", { class: "tether", d })],
      over: [...over, svg("circle", { class: "handle", cx: ring[0], cy: ring[1], r: 9 })],
    };
  };

  /**
   * @param {Found} found
   * @param {Point} from
   */
  function pull(found, from) {
    const [centre, radius, run] = [found.entry.at.map(figure), figure(found.entry.radius), {}];
    return (/** @type {Point} */ to) => {
      const bearing = bearingOf(table.paper(centre), table.paper(to));
      const heading = (TURN_BY * Math.round(bearing / TURN_BY)) % 360;
      const further = distance(centre, to) - distance(centre, from);
      nudge(found, found.list === "ship" ? { heading } : resized(radius + further), run);
    };
  }

  /**
   * A vessel, or else the marks that are at a place, or else a piece of terrain.
   * @param {Point} at
   * @returns {Found[]}
   */
  function grasp(at) {
    const marks = draft.now.objective
      .map((entry, number) => ({ list: "objective", number, entry }))
      .filter(({ entry }) => entry.at && distance(entry.at.map(figure), at) * table.scale < GRIP);
    const touched = table.vesselAt(at) ?? (marks.length ? undefined : table.pieceAt(at));
    const found = touched && draft.find(touched.id);
    if (touched) pick(touched.id);
    return found ? [found] : marks;
  }

  /** @param {Point} from */
  function drag(from) {
    const [ring, picked, run] = [handle(), draft.find(table.picked), {}];
    if (ring && picked && distance(ring, table.paper(from)) < GRIP) return pull(picked, from);
    const held = grasp(from);
    if (!held.length) return;
    const start = held[0].entry.at.map(figure);
    return (/** @type {Point} */ to) => {
      const [east, north] = to.map((value, axis) => Math.round(start[axis] + value - from[axis]));
      for (const found of held) nudge(found, { "at.0": east, "at.1": north }, run);
    };
  }

  /** @param {KeyboardEvent} event */
  function steer(event) {
    const [found, way] = [draft.find(table.picked), ARROWS[event.key]];
    const turn = { "[": -1, "]": 1 }[event.key];
    if (!found) return;
    const { list, entry } = found;
    if (way) {
      const [east, north] = way.map(
        (step, axis) => figure(entry.at[axis]) + step * (event.shiftKey ? 5 : 1),
      );
      nudge(found, { "at.0": +east.toFixed(2), "at.1": +north.toFixed(2) }, entry);
    } else if (turn) {
      const heading = (figure(entry.heading) + TURN_BY * turn + 360) % 360;
      nudge(found, list === "ship" ? { heading } : resized(figure(entry.radius) + turn), entry);
    } else if (event.key === "Delete") remove();
    else if (event.key === "Enter" || event.key === " ") {
      one(list === "ship" ? "#vessel input" : "#piece input").focus();
    } else return;
    table.bringIntoView();
    event.preventDefault();
  }

  set(one("#table"), {
    keydown: steer,
    focusin: ({ target }) => target.dataset.id && pick(target.dataset.id),
  });
  listen(table, (at) => pick((table.vesselAt(at) ?? table.pieceAt(at))?.id ?? ""), drag);
}
