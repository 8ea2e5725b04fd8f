// The vessels round one's own, placed by range and bearing when there is no scenario.

import { button, el, fill, one } from "./dom.js";
import { selectField, textField, tick } from "./forms.js";
import { bearingOf, distance } from "./shapes.js";

const CLASSES = ["I", "II", "III", "IV", "V"].map((numeral) => [numeral]);

/** @type {Record<string, any>[]} */
export const others = [];

/** @param {() => void} changed */
export function offerOthers(changed) {
  const list = one("#others");
  const render = () => fill(list, ...others.map((other, n) => fieldsOf(other, n, remove)));
  const remove = (/** @type {number} */ number) => {
    others.splice(number, 1);
    render();
    one("#add-other").focus();
    changed();
  };
  one("#add-other").addEventListener("click", () => {
    let n = 1;
    while (others.some(({ id }) => id === `B${n}`)) n++;
    const bearing = `${(n * 50) % 360}`;
    others.push({ id: `B${n}`, distance: "20", bearing, heading: "180", class_name: "III" });
    render();
    one("fieldset:last-child input", list).select();
    changed();
  });
  list.addEventListener("input", (/** @type {any} */ { target }) => {
    const [, number, key] = target.name.split(".");
    others[number][key] = target.type === "checkbox" ? target.checked : target.value;
  });
}

/**
 * One has been dragged.
 * @param {string} id
 * @param {import("./shapes.js").Point} at
 */
export function measure(id, [east, north]) {
  const number = others.findIndex((other) => other.id === id);
  const measured = {
    distance: `${Math.round(2 * distance([0, 0], [east, north])) / 2}`,
    bearing: `${Math.round(bearingOf([0, 0], [east, -north])) % 360}`,
  };
  Object.assign(others[number], measured);
  for (const [key, text] of Object.entries(measured)) {
    one(`[name="others.${number}.${key}"]`).value = text;
  }
}

/**
 * @param {Record<string, any>} other
 * @param {number} number
 * @param {(number: number) => void} remove
 */
function fieldsOf(other, number, remove) {
  const name = `others.${number}`;
  const text = (/** @type {string} */ key, /** @type {string} */ words, more = {}) =>
    textField(`${name}.${key}`, words, other[key], more);
  const whole = { inputmode: "numeric", placeholder: "0" };
  return el(
    "fieldset",
    { class: "other-vessel", "data-field": name },
    el("legend", {}, other.id),
    el(
      "div",
      { class: "fields three" },
      text("distance", "Distance", { inputmode: "decimal" }),
      text("bearing", "Bearing"),
      text("heading", "Heading"),
      selectField(`${name}.class_name`, "Class", CLASSES, other.class_name),
      text("speed", "Speed", whole),
      text("damage", "Damage", whole),
    ),
    number === 0 &&
      el(
        "small",
        {},
        "Measure in cm between centres, and from your bow in degrees or by the clock (2:30). Or drag it.",
      ),
    el(
      "div",
      { class: "foot" },
      tick(`${name}.friend`, "A friend", other.friend),
      tick(`${name}.fort`, "A fort", other.fort),
      button("Remove", () => remove(number), { "aria-label": `Remove ${other.id}` }),
    ),
  );
}
