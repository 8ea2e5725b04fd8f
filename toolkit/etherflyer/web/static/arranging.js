// Moving and turning the vessels of a draft on the table, by touch or by key.

import { one, set, svg } from "./dom.js";
import { figure } from "./draft.js";
import { bearingOf, corners, distance, line, towards } from "./shapes.js";
import { ARROWS, listen } from "./touch.js";

/** @typedef {import("./shapes.js").Point} Point */

const TURN_BY = 15; // degrees

/**
 * @param {import("./table.js").Table} table
 * @param {import("./draft.js").Draft} draft
 * @param {object} editor
 * @param {(change: () => unknown, run: unknown) => void} editor.edit
 * @param {(id: string) => void} editor.pick
 * @param {() => void} editor.removeVessel
 * @param {() => number[]} editor.faulty the numbers of the vessels that are to be ringed
 */
export function arrange(table, draft, { edit, pick, removeVessel, faulty }) {
  const form = one("#draft");
  const pickedShip = () => draft.now.ship.find(({ id }) => id === table.picked);

  /**
   * Change a key from the table, and keep its field in step.
   * @param {"ship" | "objective"} list
   * @param {object} entry
   * @param {Record<string, number>} values
   * @param {unknown} run
   */
  function nudge(list, entry, values, run) {
    const named = (/** @type {string} */ key) => `${list}.${draft.now[list].indexOf(entry)}.${key}`;
    edit(() => {
      for (const [key, value] of Object.entries(values)) {
        draft.put(named(key), value);
        form[named(key)].value = value;
      }
    }, run);
  }

  /** Where the ring that turns the picked vessel is, in pixels. */
  function handle() {
    const ship = table.scene.ships.find(({ id }) => id === table.picked);
    return (
      ship && towards(table.paper(ship.at), ship.heading, (ship.across * table.scale) / 2 + 40)
    );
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
    const [ring, ship] = [handle(), pickedShip()];
    if (!ring || !ship) return { over };
    const tether = svg("path", {
      class: "tether",
      d: line([table.paper(ship.at.map(figure)), ring]),
    });
    return {
      under: [tether],
      over: [...over, svg("circle", { class: "handle", cx: ring[0], cy: ring[1], r: 9 })],
    };
  };

  /** @param {Point} from */
  function drag(from) {
    const [ring, turning, run] = [handle(), pickedShip(), {}];
    if (ring && turning && distance(ring, table.paper(from)) < 20) {
      return (/** @type {Point} */ to) => {
        const bearing = bearingOf(table.paper(turning.at.map(figure)), table.paper(to));
        nudge("ship", turning, { heading: (TURN_BY * Math.round(bearing / TURN_BY)) % 360 }, run);
      };
    }
    const touched = table.vesselAt(from);
    if (touched) pick(touched.id);
    const near = (/** @type {any} */ { at }) =>
      at && distance(at.map(figure), from) * table.scale < 20;
    const entries = touched ? [pickedShip()] : draft.now.objective.filter(near);
    if (!entries[0]) return;
    const start = entries[0].at.map(figure);
    return (/** @type {Point} */ to) => {
      const [east, north] = to.map((value, axis) => Math.round(start[axis] + value - from[axis]));
      for (const entry of entries) {
        nudge(touched ? "ship" : "objective", entry ?? {}, { "at.0": east, "at.1": north }, run);
      }
    };
  }

  /** @param {KeyboardEvent} event */
  function steer(event) {
    const [ship, way] = [pickedShip(), ARROWS[event.key]];
    const turn = { "[": -TURN_BY, "]": TURN_BY }[event.key];
    if (!ship) return;
    if (way) {
      const [east, north] = way.map(
        (step, axis) => figure(ship.at[axis]) + step * (event.shiftKey ? 5 : 1),
      );
      nudge("ship", ship, { "at.0": +east.toFixed(2), "at.1": +north.toFixed(2) }, ship);
    } else if (turn)
      nudge("ship", ship, { heading: (figure(ship.heading) + turn + 360) % 360 }, ship);
    else if (event.key === "Delete") removeVessel();
    else if (event.key === "Enter" || event.key === " ") one("#vessel input").focus();
    else return;
    table.bringIntoView();
    event.preventDefault();
  }

  set(one("#table"), {
    keydown: steer,
    focusin: ({ target }) => target.dataset.id && pick(target.dataset.id),
  });
  listen(table, (at) => pick(table.vesselAt(at)?.id ?? ""), drag);
}
