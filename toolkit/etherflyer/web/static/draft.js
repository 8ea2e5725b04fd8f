// The battle that is being edited: the tables of its file, as typed, and their history.

import { given } from "./dom.js";

/** @typedef {Record<string, any>} Keys */

export class Draft {
  /** @type {Keys & {ship: Keys[], side: Keys[], objective: Keys[]}} */
  now = given.draft;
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
    const path = field.split(".");
    const key = path.pop() ?? "";
    /** @type {any} */
    let table = this.now;
    for (const part of path) table = table[part] ??= part === "at" ? ["", ""] : {};
    if (value || Array.isArray(table)) table[key] = value;
    else delete table[key];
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
      at: this.#clearPlace(last),
      heading: last?.heading,
    };
    ships.splice(last ? ships.indexOf(last) + 1 : ships.length, 0, ship);
    if (!last) sides.push({ name: side });
    return id;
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
        across: (ship.base_mm ?? given.base_mm) / 10,
        at: ship.at.map(figure),
        heading: figure(ship.heading),
        note: figure(ship.arrives) > 1 ? `turn ${ship.arrives}` : "",
      })),
      places: objectives
        .filter(({ at }) => at)
        .map(({ at, radius }) => ({ at: at.map(figure), radius: Math.abs(figure(radius)) })),
      exits: objectives.flatMap(({ edge }) => edge ?? []),
    };
  }

  /** @param {Keys | undefined} beside */
  #clearPlace(beside) {
    const { table, ships } = this.scene();
    const middle = table ? [table.width / 2, table.depth / 2] : [0, 0];
    const [x, y] = beside?.at.map(figure) ?? middle;
    const pitch = 2 * Math.max(...ships.map(({ across }) => across));
    const turn = (figure(beside?.heading) * Math.PI) / 180;
    for (let step = 0; step < 400; step++) {
      const [out, angle] = [pitch * Math.ceil(step / 8), (step * Math.PI) / 4 - turn];
      const at = [x + out * Math.sin(angle + Math.PI / 4), y - out * Math.cos(angle + Math.PI / 4)];
      const [east, north] = at.map(Math.round);
      const on = !table || (east > 0 && east < table.width && north > 0 && north < table.depth);
      if (on && ships.every(({ at }) => Math.hypot(at[0] - east, at[1] - north) > 0.8 * pitch)) {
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
