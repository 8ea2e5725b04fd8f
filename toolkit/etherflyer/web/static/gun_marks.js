// A vessel's guns on the table: her range, her arcs, the ground that rocks hide, and lost shots.

import { svg } from "./dom.js";
import { line } from "./shapes.js";

/** @typedef {import("./shapes.js").Point} Point */
/** @typedef {{range: Point[], arcs: Point[][], shadows: Point[][]}} Guns */
/** @typedef {{text: string, from: Point, to: Point}} Balked */

/**
 * @param {import("./table.js").Table} table
 * @param {{guns: Guns | null, balked: Balked[]}} course
 */
export function gunMarks(table, { guns, balked }) {
  if (!guns) return [];
  const outlines = (/** @type {string} */ kind, /** @type {Point[][]} */ shapes) =>
    svg("path", {
      class: kind,
      d: shapes.map((each) => `${line(each.map(table.paper))}Z`).join(""),
    });
  return [
    outlines("arc", guns.arcs),
    outlines("shadow", guns.shadows),
    outlines("range", [guns.range]),
    outlines(
      "balked",
      balked.map(({ from, to }) => [from, to]),
    ),
  ];
}
