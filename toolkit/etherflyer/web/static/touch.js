// Taps, drags and pinches on a table. A screen says what a tap or a drag means.

import { all } from "./dom.js";
import { distance } from "./shapes.js";

/** @typedef {import("./shapes.js").Point} Point */

const SLOP = 5; // pixels that a tap may wander

/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

/**
 * @param {import("./table.js").Table} table
 * @param {(at: Point) => unknown} tap
 * @param {(from: Point) => ((to: Point) => unknown) | undefined} drag nothing moves the view
 */
export function listen(table, tap, drag) {
  const { element } = table;
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {{pixel: Point, follow?: (to: Point) => unknown} | undefined} */
  let press;

  const pixelOf = (/** @type {MouseEvent} */ event) => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixelOf(event));
    press = fingers.size === 1 ? { pixel: pixelOf(event) } : undefined;
  });

  element.addEventListener("pointermove", (event) => {
    const [was, now] = [fingers.get(event.pointerId), pixelOf(event)];
    if (!was) return;
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    fingers.set(event.pointerId, now);
    if (other) {
      const between = (/** @type {Point} */ one) => one.map((v, axis) => (v + other[axis]) / 2);
      const times = Math.max(1, distance(now, other)) / Math.max(1, distance(was, other));
      table.look(table.place(between(was)), between(now), times);
    } else if (press && (press.follow || distance(press.pixel, now) > SLOP)) {
      const from = table.place(press.pixel);
      press.follow ??= drag(from) ?? ((to) => table.look(from, table.paper(to)));
      press.follow(table.place(now));
    }
  });

  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(ending, (event) => {
      if (ending === "pointerup" && press && !press.follow) tap(table.place(press.pixel));
      fingers.delete(event.pointerId);
      press = undefined;
    });
  }

  // A pinch on a trackpad comes as the wheel with Ctrl. The wheel alone still scrolls the page.
  const wheel = (/** @type {WheelEvent} */ event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const times = Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100);
    table.look(table.place(pixelOf(event)), pixelOf(event), times);
  };
  element.addEventListener("wheel", wheel, { passive: false });

  for (const button of all("[data-zoom]")) {
    button.addEventListener("click", () => {
      if (button.dataset.zoom === "all") return table.fitAll();
      const picked = table.scene.ships.find(({ id, at }) => id === table.picked && table.shows(at));
      const at = picked?.at ?? table.centre;
      table.look(at, table.paper(at), button.dataset.zoom === "in" ? 1.5 : 1 / 1.5);
    });
  }
}
