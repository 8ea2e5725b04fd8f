// The table. It knows no rules: it draws a scene, and whatever a screen lays under or over that.
// Places are in cm east and north.

import { fill, link, set, svg } from "./dom.js";
import { names } from "./names.js";
import { arrowhead, corners, distance, hexagon, line, star, towards } from "./shapes.js";

/** @typedef {import("./shapes.js").Point} Point */
/**
 * @typedef {object} Vessel
 * @property {string} id
 * @property {string} name
 * @property {number} side
 * @property {string} class
 * @property {boolean} civilian
 * @property {boolean} fort
 * @property {number} across
 * @property {Point} at
 * @property {number} heading
 * @property {string} note such as "hulk", for one that is not under command
 */
/** @typedef {{id: string, kind: string, at: Point, radius: number}} Piece its id is "rock 1" */
/**
 * @typedef {object} Scene
 * @property {{width: number, depth: number} | null} table
 * @property {string[]} sides
 * @property {Vessel[]} ships
 * @property {Piece[]} terrain
 * @property {{at: Point, radius: number}[]} places
 * @property {{edge: string, side: string | null}[]} exits each edge to leave by, and for whom
 */

const EDGES = ["north", "east", "south", "west"];
const LAYERS = ["ground", "cloud", "rock", "places", "under", "ships", "names", "over"];
const PLAN_FROM = 15; // pixels across a base, below which a deck plan cannot be made out
const ENGRAVED_FROM = 55; // pixels of radius, from which terrain has its finer engraving
const FINGER = 18;

export class Table {
  /** @type {Scene} */
  scene = { table: null, sides: [], ships: [], terrain: [], places: [], exits: [] };
  picked = "";
  /** @type {() => {under?: Element[], over?: Element[]}} */
  marks = () => ({});
  centre = [0, 0];
  scale = 1; // pixels to the cm
  /** @type {Map<string, SVGElement>} */
  #elements = new Map();
  #layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g")]));
  #size = [0, 0];
  /** @type {(() => void) | undefined} */
  #refit;

  /**
   * @param {SVGSVGElement} element
   * @param {boolean} focusable whether each vessel and each piece of terrain is a button
   */
  constructor(element, focusable = false) {
    this.element = element;
    this.focusable = focusable;
    for (const [name, layer] of Object.entries(this.#layers)) {
      const reached = focusable && ["cloud", "rock", "ships"].includes(name);
      element.append(set(layer, { "aria-hidden": !reached && "true" }));
    }
    const measure = () => {
      this.#size = [element.clientWidth, element.clientHeight];
      if (this.#refit) this.#refit();
      else this.draw();
    };
    measure();
    new ResizeObserver(measure).observe(element);
  }

  /** @param {Point} at */
  paper = ([east, north]) => [
    this.#size[0] / 2 + (east - this.centre[0]) * this.scale,
    this.#size[1] / 2 - (north - this.centre[1]) * this.scale,
  ];

  /** @param {Point} pixel */
  place = ([x, y]) => [
    this.centre[0] + (x - this.#size[0] / 2) / this.scale,
    this.centre[1] - (y - this.#size[1] / 2) / this.scale,
  ];

  /** @param {Point} at */
  shows(at) {
    return this.paper(at).every((pixel, axis) => pixel > 0 && pixel < this.#size[axis]);
  }

  /**
   * The vessel under a finger at a place, if any is.
   * @param {Point} at
   */
  vesselAt(at) {
    const away = (/** @type {Vessel} */ ship) => distance(ship.at, at);
    const [nearest] = [...this.scene.ships].sort((one, other) => away(one) - away(other));
    const reach = Math.max(FINGER / this.scale, corners(nearest?.across ?? 0) / 2);
    return nearest && away(nearest) <= reach ? nearest : undefined;
  }

  /**
   * The smallest piece of terrain under a finger, if any is.
   * @param {Point} at
   */
  pieceAt(at) {
    return this.scene.terrain
      .filter((piece) => distance(piece.at, at) <= Math.max(FINGER / this.scale, piece.radius))
      .sort((one, other) => one.radius - other.radius)[0];
  }

  /** @param {Scene} scene */
  show(scene, picked = this.picked) {
    this.scene = scene;
    this.picked = picked;
    this.draw();
  }

  /**
   * @param {Point[]} points
   * @param {number} margin in cm
   */
  fit(points, margin) {
    this.#refit = () => {
      const spans = [0, 1].map((axis) => {
        const along = points.map((point) => point[axis]);
        return [Math.min(...along) - margin, Math.max(...along) + margin];
      });
      this.centre = spans.map(([low, high]) => (low + high) / 2);
      const scales = spans.map(([low, high], axis) => (this.#size[axis] - 12) / (high - low));
      this.scale = Math.max(0.01, Math.min(...scales));
      this.draw();
    };
    this.#refit();
  }

  fitAll() {
    const { table, ships } = this.scene;
    const places = ships.map(({ at }) => at);
    if (table) this.fit([[0, 0], [table.width, table.depth], ...places], 0);
    else this.fit(places.length ? places : [[0, 0]], 35);
  }

  /**
   * Bring a place under a pixel, at so many times the present scale.
   * @param {Point} at
   * @param {Point} pixel
   */
  look(at, pixel, times = 1) {
    this.#refit = undefined;
    this.scale = Math.min(80, Math.max(0.05, this.scale * times));
    const there = this.place(pixel);
    this.centre = this.centre.map((middle, axis) => middle + at[axis] - there[axis]);
    this.draw();
  }

  bringIntoView() {
    const found = [...this.scene.ships, ...this.scene.terrain].find(({ id }) => id === this.picked);
    if (found && !this.shows(found.at)) this.look(found.at, this.paper(this.centre));
  }

  draw() {
    const [ground, crosses, ...places] = this.#ground();
    fill(this.#layers.ground, ground, crosses);
    fill(this.#layers.places, ...places);
    const drawn = new Set([
      ...this.scene.terrain.map((piece) => this.#piece(piece)),
      ...this.scene.ships.map((ship) => this.#vessel(ship)),
    ]);
    for (const [key, element] of this.#elements) {
      if (!drawn.has(element) && this.#elements.delete(key)) element.remove();
    }
    fill(this.#layers.names, ...names(this));
    this.mark();
  }

  /** Draw again only what the screen has added. */
  mark() {
    const { under = [], over = [] } = this.marks();
    fill(this.#layers.under, ...under);
    fill(this.#layers.over, ...over);
  }

  /**
   * Words at a pixel, moved in if they would be cut off.
   * @param {Point} pixel
   * @param {string} text
   */
  label([x, y], text, kind = "") {
    const half = 3.8 * text.length + 2;
    const inside = x > 0 && x < this.#size[0];
    const across = inside ? Math.max(half, Math.min(this.#size[0] - half, x)) : x;
    return svg("text", { x: across, y, class: kind }, text);
  }

  *#ground() {
    const { table, places, exits } = this.scene;
    const [[left, top], [right, bottom]] = [this.place([0, 0]), this.place(this.#size)];
    const [west, east] = table ? [0, table.width] : [left, right];
    const [south, north] = table ? [0, table.depth] : [bottom, top];
    const rim = [
      [west, north],
      [east, north],
      [east, south],
      [west, south],
    ].map(this.paper);
    yield svg("path", { class: table ? "ground edge" : "ground", d: `${line(rim)}Z` });
    const pitches = [5, 10, 50, 100, 500, 1000, 5000];
    const pitch = pitches.find((each) => each * this.scale >= 17) ?? 5000;
    const after = (/** @type {number} */ from) => pitch * (Math.floor(from / pitch) + 1);
    let d = "";
    for (let x = after(Math.max(west, left)); x < Math.min(east, right); x += pitch) {
      for (let y = after(Math.max(south, bottom)); y < Math.min(north, top); y += pitch) {
        d += `${line([this.paper([x, y])])}m-2 0h4m-2 -2v4`;
      }
    }
    yield svg("path", { class: "crosses", d });
    for (const { at, radius } of places) {
      const [cx, cy] = this.paper(at);
      yield svg("circle", { class: "place", cx, cy, r: radius * this.scale });
      yield svg("path", { class: "solid", d: star([cx, cy], 8, 4) });
    }
    for (const [edge, name] of table ? EDGES.entries() : []) {
      const sides = new Set(exits.filter((exit) => exit.edge === name).map(({ side }) => side));
      if (!sides.size) continue;
      const [only] = sides.size === 1 ? sides : [];
      const [from, to] = [rim[edge], rim[(edge + 1) % 4]];
      const along = (/** @type {number} */ n) => from.map((v, i) => v + ((to[i] - v) * n) / 8);
      const arrows = [1, 2, 3, 5, 6, 7].map((n) => arrowhead(along(n), 90 * edge, 11));
      yield svg("path", { class: "solid", d: arrows.join("") });
      const [x, y] = towards(along(4), 90 * edge, edge % 2 ? -26 : -10);
      yield this.label([x, y], "way out", "words");
      if (only)
        yield this.label([x, y + (name === "south" ? -14 : 14)], only.slice(0, 16), "words");
    }
    if (table) {
      const [x, y] = [Math.max(0, rim[0][0]) + 16, Math.max(0, rim[0][1]) + 8];
      yield svg("path", { class: "solid", d: arrowhead([x, y], 0, 14) });
      yield this.label([x, y + 22], "N");
    }
    const [x, y, length] = [16, this.#size[1] - 16, pitch * this.scale];
    yield svg("path", { class: "scale", d: `M${x} ${y - 4}v4h${length}v-4` });
    yield this.label([x + length + 24, y - 2], `${pitch} cm`, "words");
  }

  /**
   * A vessel or a piece keeps its element, and so keeps the focus and does not flicker.
   * @param {string} layer
   * @param {string} id
   * @param {string} called
   * @param {string[][]} parts the tag and the class of each
   */
  #element(layer, id, called, parts) {
    let element = this.#elements.get(`${layer} ${id}`);
    if (!element) {
      element = svg("g", {}, ...parts.map(([tag, kind]) => svg(tag, { class: kind })));
      this.#elements.set(`${layer} ${id}`, this.#layers[layer].appendChild(element));
    }
    const button = this.focusable ? { role: "button", tabindex: 0, "aria-label": called } : {};
    return set(element, { "data-id": id, ...button });
  }

  /** @param {Piece} piece */
  #piece({ id, kind, at, radius }) {
    const element = this.#element(kind, id, id, [["circle", "halo"], ["image"], ["circle", "rim"]]);
    const [[halo, art, rim], r] = [element.children, Math.max(2, radius * this.scale)];
    set(element, {
      class: `piece ${kind} ${id === this.picked ? "picked" : ""}`,
      transform: `translate(${this.paper(at)})`,
    });
    const href = link("art/terrain", { kind, number: id.split(" ")[1], large: r >= ENGRAVED_FROM });
    set(art, { href, x: -r, y: -r, width: 2 * r, height: 2 * r });
    set(halo, { r: r + 4 });
    set(rim, { r });
    return element;
  }

  /** @param {Vessel} ship */
  #vessel(ship) {
    const parts = [["circle", "halo"], ["path", "base"], ["image"], ["path", "solid"]];
    const element = this.#element("ships", ship.id, `${ship.id}, ${ship.name}`, parts);
    const [halo, base, plan, bow] = element.children;
    const size = Math.max(7, ship.across * this.scale);
    const [large, picked] = [size >= PLAN_FROM, ship.id === this.picked];
    const kinds = { dark: !large && ship.side % 2 === 0, faded: ship.note, picked };
    const classes = Object.entries(kinds).flatMap(([name, is]) => (is ? [name] : []));
    set(element, {
      class: `vessel side-${ship.side % 6} ${classes.join(" ")}`,
      transform: `translate(${this.paper(ship.at)}) rotate(${ship.heading})`,
    });
    set(halo, { r: corners(size) / 2 + 4 });
    set(base, { d: hexagon([0, 0], size, 0) });
    const { civilian, side, fort } = ship;
    const href = link("art/plan", { vessel: ship.class, civilian, side, fort });
    set(plan, { href: large && href, x: -size / 2, y: -size / 2, width: size, height: size });
    const arrow = Math.max(7, Math.min(13, size / 3));
    set(bow, { d: fort ? "" : arrowhead([0, -size / 2 - arrow], 0, arrow) });
    return element;
  }
}
