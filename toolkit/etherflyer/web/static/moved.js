// The vessels of a scenario that have come to stand elsewhere than its file says.

import { all, el, fill, one } from "./dom.js";

/** @type {Map<string, string[]>} east, north and heading, as typed, by id */
export const moved = new Map();

/** @param {import("./table.js").Table} table */
export function offerMoving(table) {
  const [which, inputs] = [one("#moved select"), all("#moved input")];
  const poseOf = (/** @type {string} */ id) => {
    const ship = table.scene.ships.find((each) => each.id === id);
    return moved.get(id) ?? (ship ? [...ship.at, ship.heading].map(String) : []);
  };
  const show = (id = which.value) => {
    const option = (/** @type {string} */ each) =>
      el("option", { selected: each === id, value: each }, each);
    fill(which, ...table.scene.ships.map((ship) => option(ship.id)));
    for (const [n, text] of poseOf(which.value).entries()) {
      if (inputs[n].value !== text) inputs[n].value = text;
    }
  };
  one("#moved").addEventListener("input", (/** @type {Event} */ { target }) => {
    if (target === which) show();
    else
      moved.set(
        which.value,
        inputs.map(({ value }) => value),
      );
  });
  return {
    show,
    /**
     * @param {string} id
     * @param {import("./shapes.js").Point} at
     */
    put(id, at) {
      moved.set(id, [...at.map((cm) => cm.toFixed(1)), poseOf(id)[2]]);
      show(id);
    },
  };
}
