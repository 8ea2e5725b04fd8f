// The names of the vessels and the terrain on a table, kept clear of one another.

import { svg } from "./dom.js";
import { bearingOf, distance, line, towards } from "./shapes.js";

/** @typedef {import("./table.js").Vessel} Vessel */

/**
 * Each id in the first place beside its vessel that is clear.
 * @param {import("./table.js").Table} table
 */
export function* names(table) {
  const shown = table.scene.ships.filter(({ at }) => table.shows(at));
  const radius = (/** @type {Vessel} */ ship) => Math.max(4, (ship.across * table.scale) / 2);
  const taken = shown.map((ship) => [...table.paper(ship.at), radius(ship), radius(ship)]);
  for (const ship of shown.slice(0, 120)) {
    const note = ship.note || (ship.fort ? "fort" : "");
    const text = ship.id.slice(0, 12) + (note && `, ${note}`);
    const [wide, high] = [3.9 * text.length, 6];
    const spots = [3, 13, 24].flatMap((gap) =>
      [180, 120, 240, 90, 270, 50, 310].map((turn) => {
        const [x, y] = towards([0, 0], ship.heading + turn, 1);
        const [atX, atY] = table.paper(ship.at);
        const out = radius(ship) + gap;
        return [atX + x * (out + wide), atY + y * (out + high), wide, high];
      }),
    );
    const spot = spots.find(([x, y]) =>
      taken.every(([tx, ty, w, h]) => Math.abs(x - tx) > wide + w || Math.abs(y - ty) > high + h),
    );
    if (spot) {
      taken.push(spot);
      const [at, side] = [table.paper(ship.at), `side-${ship.side % 6}`];
      // In a crowd, a line says whose it is.
      if (
        shown.some(
          (other) =>
            other !== ship && distance(table.paper(other.at), spot) < distance(at, spot) + 6,
        )
      ) {
        const rim = towards(at, bearingOf(at, spot), radius(ship));
        yield svg("path", { class: `leader ${side}`, d: line([rim, spot]) });
      }
      yield table.label(spot, text, side);
    }
  }
  for (const { id, at, radius } of table.scene.terrain) {
    const r = radius * table.scale;
    const [x, y] = towards(table.paper(at), 180, r + 8);
    const clear = taken.every(
      ([tx, ty, w, h]) => Math.abs(x - tx) > 22 + w || Math.abs(y - ty) > 6 + h,
    );
    if (clear && r > 14) yield table.label([x, y], id, "words");
  }
}
