// Rocks and clouds round one's own vessel, placed by range and bearing when there is no scenario.

import { all, button, el, fill, one, set } from "./dom.js";
import { textField } from "./forms.js";
import { named } from "./shapes.js";

const FIELDS = { distance: "Distance", bearing: "Bearing", radius: "Radius" };

/** @type {Record<string, string>[]} */
export const pieces = [];

/** @param {() => void} changed */
export function offerPieces(changed) {
  const list = one("#pieces");
  const fieldsOf = (/** @type {any} */ piece, /** @type {number} */ number) => {
    const remove = () => {
      pieces.splice(number, 1);
      render();
      one("[data-add]").focus();
    };
    const fields = Object.entries(FIELDS).map(([key, words]) =>
      textField(`pieces.${number}.${key}`, words, piece[key]),
    );
    return el(
      "fieldset",
      { class: "other-vessel", "data-field": `pieces.${number}` },
      el("legend", {}, piece.id),
      el("div", { class: "fields three" }, ...fields),
      el(
        "div",
        { class: "foot" },
        el("small", {}, "Measure to its centre."),
        button("Remove", remove, { "aria-label": `Remove ${piece.id}` }),
      ),
    );
  };
  const render = () => {
    fill(list, ...named(pieces).map(fieldsOf));
    changed();
  };
  for (const adding of all("[data-add]")) {
    const click = () => {
      const bearing = `${(50 + 70 * pieces.length) % 360}`;
      pieces.push({ kind: adding.dataset.add, distance: "11", bearing, radius: "4" });
      render();
      one("fieldset:last-child input", list).select();
    };
    set(adding, { click });
  }
  list.addEventListener("input", (/** @type {any} */ { target }) => {
    const [, number, key] = target.name.split(".");
    pieces[number][key] = target.value;
  });
}
