// The editor's fields. Each is named for its place in the draft, such as `ship.2.heading`.

import { button, el, given, link } from "./dom.js";
import { labelled, selectField, textField, tick } from "./forms.js";
import { named } from "./shapes.js";

/** @typedef {import("./draft.js").Keys} Keys */
/** @typedef {import("./draft.js").Draft["now"]} Tables */

const CLASSES = ["I", "II", "III", "IV", "V"].map((numeral) => [numeral]);
export const MOVING = ["speed", "max_speed", "turn", "arrives"]; // keys that no fort has
const WHOLE = { inputmode: "numeric" };
const KINDS = [
  ["damage", "Do damage"],
  ["capture", "Take prizes"],
  ["rout", "Drive off"],
  ["leave", "Leave by an edge"],
  ["protect", "Keep safe"],
  ["hold", "Hold a place"],
];
/** @type {Record<string, string>} */
const WORTHS = {
  per_hit: "VP a hit",
  per_box: "VP a box left",
  points: "VP each",
  share: "× its points",
  radius: "Radius",
  wins_at: "Wins at",
};

/**
 * @param {string} kind
 * @param {import("./dom.js").Child[]} fields
 */
function row(kind, ...fields) {
  return el("div", { class: `fields ${kind}` }, ...fields);
}

/**
 * @param {string} name
 * @param {string} words
 * @param {string | undefined} value
 */
function prose(name, words, value) {
  return labelled(el("textarea", { id: name, name, rows: 4 }, value), words);
}

/**
 * @param {string} name
 * @param {Keys} keys
 */
function placeFields(name, keys) {
  return ["East", "North"].map((words, axis) =>
    textField(`${name}.at.${axis}`, words, keys.at?.[axis], { inputmode: "decimal" }),
  );
}

/**
 * @param {Tables} now
 * @param {string} id of the vessel that is picked
 * @param {() => void} remove
 */
export function vesselFields(now, id, remove) {
  const number = now.ship.findIndex((ship) => ship.id === id);
  const [ship, name] = [now.ship[number], `ship.${number}`];
  const ids = now.ship.map((each) => [each.id, `${each.id} ${each.name ?? ""}`]);
  const picker = selectField("picked", "Vessel", [["", "Pick one on the table"], ...ids], id);
  if (!ship) return [picker];
  const text = (/** @type {string} */ key, /** @type {string} */ words, more = {}) =>
    !(ship.fort && MOVING.includes(key)) && textField(`${name}.${key}`, words, ship[key], more);
  const sides = now.side.map((side) => [side.name]);
  const values = { hull: "Hull", guns: "Gun dice", max_speed: "Max speed", turn: "Turn" };
  const fields = el(
    "div",
    { "data-field": name },
    row("two", text("name", "Name"), selectField(`${name}.class`, "Class", CLASSES, ship.class)),
    row(
      "four",
      ...placeFields(name, ship),
      text("heading", "Heading"),
      text("speed", "Speed", WHOLE),
    ),
    tick(`${name}.fort`, "A fort, which never moves", Boolean(ship.fort)),
    el(
      "details",
      {},
      el("summary", {}, "Side, damage and variant"),
      row("two", selectField(`${name}.side`, "Side", sides, ship.side), text("player", "Player")),
      row("two", text("damage", "Damage", WHOLE), text("arrives", "Arrives on turn", WHOLE)),
      row("four", ...Object.entries(values).map(([key, words]) => text(key, words, WHOLE))),
      text("design", "Name of the variant"),
      tick(`${name}.civilian`, "A civilian", Boolean(ship.civilian)),
    ),
  );
  const removal = button(`Remove ${id}`, remove, { disabled: now.ship.length < 2 });
  return [picker, fields, el("div", { class: "foot" }, el("i", { id: "cost" }), removal)];
}

/**
 * @param {Tables} now
 * @param {string} id of whatever is picked
 * @param {() => void} remove
 */
export function pieceFields(now, id, remove) {
  const pieces = named(now.terrain);
  const number = pieces.findIndex((piece) => piece.id === id);
  const [piece, name] = [pieces[number], `terrain.${number}`];
  const ids = [["", "Pick one on the table"], ...pieces.map((each) => [each.id])];
  const picker = pieces.length > 0 && selectField("picked-piece", "Piece", ids, id);
  if (!piece) return [picker];
  const radius = textField(`${name}.radius`, "Radius", piece.radius, { inputmode: "decimal" });
  return [
    picker,
    el("div", { "data-field": name }, row("three", ...placeFields(name, piece), radius)),
    el("div", { class: "foot" }, el("i"), button(`Remove ${id}`, remove)),
  ];
}

/**
 * @param {Tables} now
 * @param {(keys: Keys, side: string) => void} add
 */
export function addingFields(now, add) {
  /** @type {[string, Keys[]][]} */
  const groups = given.vessels;
  const every = groups.flatMap(([, group]) => group);
  const called = (/** @type {Keys} */ keys) =>
    keys.design
      ? `${keys.design} (${keys.class})`
      : `Class ${keys.class}${keys.civilian ? " civilian" : ""}`;
  const options = groups.map(([label, group]) =>
    el("optgroup", { label }, ...group.map((keys) => el("option", {}, called(keys)))),
  );
  const kind = el("select", { id: "new-vessel" }, ...options);
  let fresh = now.side.length + 1;
  while (now.side.some(({ name }) => name === `Side ${fresh}`)) fresh++;
  const names = now.side.map(({ name }) => el("option", { value: name }, name));
  const newSide = el("option", { value: `Side ${fresh}` }, "A new side");
  const side = el("select", { id: "new-side" }, ...names, newSide);
  const adding = button("Add", () => add(every[kind.selectedIndex], side.value), { id: "add" });
  return [labelled(kind, "Another vessel"), labelled(side, "For"), adding];
}

/** @param {Tables} now */
export function sideFields(now) {
  const order = [...new Set(now.ship.map(({ side }) => side))];
  return now.side.map((side, number) => {
    const [name, place] = [`side.${number}`, order.indexOf(side.name)];
    const badge = el("img", { src: link("art/badge", { side: place }), alt: "", width: 30 });
    return el(
      "section",
      { class: `fleet side-${place % 6}`, "data-field": name, "data-side": side.name },
      el("h3", {}, badge, el("span", { class: "total" }, side.name)),
      row(
        "two",
        textField(`${name}.name`, "Name", side.name),
        textField(`${name}.handicap`, "Starts with VP", side.handicap, { placeholder: "0" }),
      ),
      el("ul"),
      el(
        "details",
        {},
        el("summary", {}, "Its story"),
        prose(`${name}.orders`, "Orders", side.orders),
      ),
    );
  });
}

/**
 * @param {Tables} now
 * @param {(number: number) => void} remove
 */
export function objectiveFields(now, remove) {
  if (!now.objective.length) return [el("p", { class: "empty" }, "The standard scoring applies.")];
  const sides = [["", "Every side"], ...now.side.map((side) => [side.name])];
  return now.objective.map((objective, number) => {
    const name = `objective.${number}`;
    /** @type {string[]} */
    const keys = given.keys[objective.kind];
    // Only older files score by shares of a vessel's points.
    const figures = Object.keys(WORTHS)
      .filter((key) => keys.includes(key) && (key !== "share" || key in objective))
      .map((key) =>
        textField(
          `${name}.${key}`,
          key === "points" && objective.kind === "hold" ? "VP a turn" : WORTHS[key],
          objective[key],
          { inputmode: "decimal" },
        ),
      );
    const edges = given.edges.map((/** @type {string} */ edge) => [edge]);
    const ticks = now.ship.map(({ id }) =>
      tick(`${name}.ships`, id, objective.ships?.includes(id), id),
    );
    const counted = el("summary", {}, countedWords(objective));
    return el(
      "fieldset",
      { class: "objective", "data-field": name },
      el("legend", {}, `Objective ${number + 1}`),
      row(
        "two",
        selectField(`${name}.kind`, "To", KINDS, objective.kind),
        selectField(`${name}.side`, "For", sides, objective.side),
      ),
      row(
        "three",
        ...figures,
        ...(keys.includes("at") ? placeFields(name, objective) : []),
        keys.includes("edge") && selectField(`${name}.edge`, "Edge", edges, objective.edge),
      ),
      keys.includes("ships") && el("details", {}, counted, el("div", { class: "ticks" }, ...ticks)),
      button("Remove", () => remove(number), { "aria-label": `Remove objective ${number + 1}` }),
    );
  });
}

/** @param {Keys} objective */
export function countedWords({ ships }) {
  return `Vessels that count: ${ships?.join(", ") ?? "all"}`;
}

/** @param {Tables} now */
export function gameFields(now) {
  return [
    row(
      "",
      textField("title", "Title", now.title),
      textField("turn_limit", "Turns", now.turn_limit, WHOLE),
      textField("table.width", "Table, west to east", now.table?.width),
      textField("table.depth", "Table, south to north", now.table?.depth),
    ),
    prose("situation", "The situation", now.situation),
  ];
}
