// The battle that is being edited: the tables of its file, as typed, and their history.

import { given } from "./dom.js";
import { putAt } from "./forms.js";
import { distance, named } from "./shapes.js";

/** @typedef {Record<string, any>} Keys */

const NEW_RADIUS = 6; // cm

export class Draft {
  /** @type {Keys & {ship: Keys[], side: Keys[], objective: Keys[], terrain: Keys[]}} */
  now = given.draft;
  /** As the server last read it. */
  baseMm = given.base_mm;
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  #saved = JSON.stringify(given.draft);
  /** @type {unknown} */
  #run;

  get unsaved() {
    return JSON.stringify(this.now) !== this.#saved;
  }

  /** What the server needs with any request about it. */
  get sent() {
    return { file: given.file, version: given.version, draft: this.now };
  }

  /** Its changes are saved, or given up. */
  settle() {
    this.#saved = JSON.stringify(this.now);
  }

  /**
   * @param {() => unknown} change
   * @param {unknown} [run] changes of the same run, such as one drag, are undone together
   */
  change(change, run) {
    if (!run || run !== this.#run) this.past.push(JSON.stringify(this.now));
    this.#run = run;
    this.future = [];
    change();
    this.#tidy();
  }

  /**
   * @param {string[]} from the past, to undo, or the future
   * @param {string[]} to
   */
  travel(from, to) {
    const then = from.pop();
    if (!then) return;
    to.push(JSON.stringify(this.now));
    this.now = JSON.parse(then);
    this.#run = undefined;
  }

  /**
   * @param {string} field such as `ship.2.at.0`
   * @param {unknown} value nothing takes the key away
   */
  put(field, value) {
    putAt(this.now, field, value);
  }

  /**
   * @param {Keys} side
   * @param {string} name
   */
  renameSide(side, name) {
    for (const each of [...this.now.ship, ...this.now.objective]) {
      if (each.side === side.name) each.side = name;
    }
    side.name = name;
  }

  /**
   * A vessel beside the last of its side, with the next free id.
   * @param {Keys} keys
   * @param {string} side
   */
  addVessel(keys, side) {
    const { ship: ships, side: sides } = this.now;
    const last = ships.findLast((ship) => ship.side === side);
    const letters = last?.id.replace(/\d+$/, "") ?? String.fromCharCode(65 + (sides.length % 26));
    let number = 1;
    while (ships.some(({ id }) => id.toUpperCase() === `${letters}${number}`.toUpperCase()))
      number++;
    const id = `${letters}${number}`;
    const ship = {
      id,
      name: id,
      side,
      ...keys,
      at: this.#clearPlace(last?.at.map(figure), figure(last?.heading), 0),
      heading: last?.heading,
    };
    ships.splice(last ? ships.indexOf(last) + 1 : ships.length, 0, ship);
    if (!last) sides.push({ name: side });
    return id;
  }

  /**
   * @param {string} kind
   * @param {number[]} near
   */
  addPiece(kind, near) {
    this.now.terrain.push({ kind, at: this.#clearPlace(near, 0, NEW_RADIUS), radius: NEW_RADIUS });
    return this.scene().terrain[this.now.terrain.length - 1].id;
  }

  /**
   * Where a vessel or a piece of terrain is in the draft.
   * @param {string} id
   */
  find(id) {
    const { ships, terrain } = this.scene();
    const list = ships.some((ship) => ship.id === id) ? "ship" : "terrain";
    const number = (list === "ship" ? ships : terrain).findIndex((each) => each.id === id);
    return number < 0 ? undefined : { list, number, entry: this.now[list][number] };
  }

  /** @returns {import("./table.js").Scene} */
  scene() {
    const { ship: ships, objective: objectives, table } = this.now;
    const sides = [...new Set(ships.map(({ side }) => side))];
    const [width, depth] = [figure(table?.width), figure(table?.depth)];
    return {
      table: width > 0 && depth > 0 ? { width, depth } : null,
      sides,
      ships: ships.map((ship) => ({
        id: ship.id,
        name: ship.name ?? "",
        side: sides.indexOf(ship.side),
        class: ship.class,
        civilian: Boolean(ship.civilian),
        fort: Boolean(ship.fort),
        across: (ship.base_mm ?? this.baseMm) / 10,
        at: ship.at.map(figure),
        heading: figure(ship.heading),
        note: figure(ship.arrives) > 1 ? `turn ${ship.arrives}` : "",
      })),
      terrain: named(this.now.terrain).map(({ id, kind, at, radius }) => ({
        id,
        kind,
        at: at.map(figure),
        radius: Math.abs(figure(radius)),
      })),
      places: objectives
        .filter(({ at }) => at)
        .map(({ at, radius }) => ({ at: at.map(figure), radius: Math.abs(figure(radius)) })),
      exits: objectives.filter(({ edge }) => edge).map(({ edge, side }) => ({ edge, side })),
    };
  }

  /**
   * The nearest place that is on the table, and well clear of every vessel and piece.
   * @param {number[] | undefined} near
   * @param {number} heading
   * @param {number} room in cm, round its centre
   */
  #clearPlace(near, heading, room) {
    const { table, ships, terrain } = this.scene();
    const middle = table ? [table.width / 2, table.depth / 2] : [0, 0];
    const [x, y] = near ?? middle;
    const across = Math.max(...ships.map((ship) => ship.across));
    const taken = [...ships.map(({ at }) => ({ at, radius: 0.8 * across })), ...terrain];
    const clear = Math.max(room, 0.8 * across);
    for (let step = 0; step < 400; step++) {
      const out = 2 * across * Math.ceil(step / 8);
      const angle = ((step + 1) * Math.PI) / 4 - (heading * Math.PI) / 180;
      const [east, north] = [x + out * Math.sin(angle), y - out * Math.cos(angle)].map(Math.round);
      const on = !table || (east > 0 && east < table.width && north > 0 && north < table.depth);
      if (on && taken.every(({ at, radius }) => distance(at, [east, north]) > radius + clear)) {
        return [east, north];
      }
    }
    return middle;
  }

  /** Whatever named a vessel or a side that has gone goes too. */
  #tidy() {
    const { now } = this;
    const [ids, sides] = ["id", "side"].map((key) => new Set(now.ship.map((ship) => ship[key])));
    now.side = now.side.filter(({ name }) => sides.has(name));
    for (const objective of now.objective) {
      objective.ships &&= objective.ships.filter((/** @type {string} */ id) => ids.has(id));
    }
    now.objective = now.objective.filter(
      ({ side, ships }) => (!side || sides.has(side)) && ships?.length !== 0,
    );
    const weighed = now.balance?.side.map((/** @type {Keys} */ side) => side.name) ?? [];
    if (`${weighed.sort()}` !== `${[...sides].sort()}`) delete now.balance;
    if (now.table && !Object.keys(now.table).length) delete now.table;
  }
}

/**
 * What is typed, as near as it can be drawn. The server says what is wrong with it.
 * @param {unknown} typed
 */
export function figure(typed) {
  const value = Number(`${typed}`.replace(",", "."));
  return Math.abs(value) < 1e6 ? value : 0;
}
