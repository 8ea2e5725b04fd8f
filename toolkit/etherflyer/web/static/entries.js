// Making an entry in the books of a game at the table, or correcting one.

import { all, button, el, fill, one } from "./dom.js";
import { consult, seat, take } from "./seat.js";

/** @typedef {(entry: object) => unknown} Send */

const dialog = one("#entry");
const HITS_OFFERED = 6;
/** @type {Map<string, string>} whom each vessel last attacked */
const lastTarget = new Map();

/**
 * @param {string} heading
 * @param {import("./dom.js").Child[]} parts
 */
function open(heading, ...parts) {
  const cancel = el("button", { type: "button", "data-close": true }, "Cancel");
  fill(
    dialog,
    el("h2", { id: "entry-heading" }, heading),
    ...parts,
    el("div", { class: "buttons" }, cancel),
  );
  dialog.showModal();
}

/** @param {object} step */
function send(step) {
  dialog.close();
  take(step);
}

/**
 * @param {string} kind
 * @param {string} ship
 * @returns {Send}
 */
function entering(kind, ship) {
  return (more) => send({ do: "enter", entry: { turn: seat.view.turn, kind, ship, ...more } });
}

/**
 * @param {string} legend
 * @param {string} name
 * @param {string[][]} options each value, and its words
 * @param {unknown[]} picked
 */
function choice(legend, name, options, picked, type = "radio") {
  const labels = options.map(([value, words = value]) =>
    el(
      "label",
      { class: "option" },
      el("input", { type, name, value, checked: picked.includes(value) }),
      words,
    ),
  );
  return el("fieldset", { class: "picks" }, el("legend", {}, legend), ...labels);
}

/** @param {string} name */
function picked(name) {
  return all(`[name=${name}]:checked`, dialog).map(({ value }) => value);
}

/**
 * @param {string} legend
 * @param {HTMLElement[]} buttons
 */
function row(legend, buttons) {
  return el("fieldset", { class: "picks" }, el("legend", {}, legend), ...buttons);
}

/**
 * @param {string[]} targets
 * @param {string | undefined} usual
 */
function targetChoice(targets, usual) {
  const first = usual && targets.includes(usual) ? usual : targets[0];
  return choice(
    "Target",
    "target",
    targets.map((id) => [id]),
    [first],
  );
}

/**
 * @param {{target?: string, arc?: string, arcs: Record<string, number>}} usual
 * @param {string[]} targets
 * @param {Send} done
 * @param {boolean} mayRoll
 */
function volley({ target, arc = "broadside", arcs }, targets, done, mayRoll) {
  const fire = (/** @type {number | undefined} */ hits) =>
    done({ target: picked("target")[0], arc: picked("arc")[0], hits });
  const named = Object.entries(arcs).map(([name, dice]) => [name, `${name}: ${dice}`]);
  const counts = Array.from({ length: HITS_OFFERED }, (_, hits) =>
    button(`${hits}`, () => fire(hits)),
  );
  const more = el(
    "select",
    { "aria-label": "More hits", change: ({ target }) => fire(+target.value) },
    el("option", {}, "More"),
    ...Array.from({ length: 35 }, (_, n) => el("option", {}, `${HITS_OFFERED + n}`)),
  );
  return [
    targetChoice(targets, target),
    choice("Arc, and its dice", "arc", named, [arc]),
    mayRoll &&
      el(
        "div",
        { class: "offers" },
        button("Roll here", () => fire(undefined), { class: "primary" }),
      ),
    row(mayRoll ? "Or the hits from real dice" : "Hits", [...counts, more]),
  ];
}

/** @param {Send} done */
function edges(done) {
  const each = seat.view.edges.map((/** @type {string} */ edge) =>
    button(edge, () => done({ edge })),
  );
  return row("By which edge", each);
}

/** @param {Send} done */
function boardingResults(done) {
  const board = (/** @type {boolean} */ captured) =>
    done({ target: picked("target")[0], captured });
  return [button("Taken", () => board(true)), button("Beaten off", () => board(false))];
}

/** @param {any} call */
export function askVolley({ id, fire, arcs }) {
  const done = (/** @type {any} */ entry) => {
    lastTarget.set(id, entry.target);
    entering("fire", id)(entry);
  };
  open(`${id} fires`, ...volley({ target: lastTarget.get(id), arcs }, fire, done, true));
}

/** @param {{id: string, board: {id: string, odds: string}[]}} call */
export function askBoarding({ id, board }) {
  const done = entering("board", id);
  const [hulks, manned] = [board.filter(({ odds }) => !odds), board.filter(({ odds }) => odds)];
  const takes = hulks.map((hulk) =>
    button(`Take the hulk ${hulk.id}`, () => done({ target: hulk.id })),
  );
  const roll = button("Roll here", () => done({ target: picked("target")[0] }), {
    class: "primary",
  });
  const contested = [
    choice(
      "Target, and your chance",
      "target",
      manned.map((one) => [one.id, `${one.id}: ${one.odds}`]),
      [manned[0]?.id],
    ),
    el("div", { class: "offers" }, roll),
    row("Or from real dice, each less its class number", boardingResults(done)),
  ];
  open(
    `${id} boards`,
    el("div", { class: "offers" }, ...takes),
    ...(manned.length ? contested : []),
  );
}

/** @param {any} call */
export function askEdge({ id }) {
  open(`${id} leaves the table`, edges(entering("leave", id)));
}

export function askMarks() {
  const { marks, order, turn } = seat.view;
  const here = order
    .filter((/** @type {any} */ one) => one.here)
    .map((/** @type {any} */ { id }) => [id]);
  const lists = marks.map((/** @type {string} */ words, /** @type {number} */ n) =>
    choice(`Centres ${words}`, `mark-${n}`, here.toSorted(), [], "checkbox"),
  );
  const end = () =>
    send({
      do: "end",
      inside: lists.map((/** @type {any} */ _, /** @type {number} */ n) => picked(`mark-${n}`)),
    });
  open(
    `End turn ${turn}`,
    ...lists,
    el("div", { class: "offers" }, button("End the turn", end, { class: "primary" })),
  );
}

/**
 * @param {string} of
 * @param {string} text
 */
export async function askCorrection(of, text) {
  const said = await consult("entry", { of });
  if (!said) return;
  const { kind, others, speeds = [] } = said;
  /** @type {Send} */
  const done = (more) => send({ do: "correct", of, entry: { turn: 1, kind, ...more } });
  /** @type {Record<string, () => import("./dom.js").Child[]>} */
  const forms = {
    speed: () => [
      row(
        "Speed",
        speeds.map((/** @type {number} */ speed) => button(`${speed}`, () => done({ speed }))),
      ),
    ],
    fire: () => volley({ arcs: {}, ...said }, others, done, false),
    board: () => [targetChoice(others, said.target), row("Result", boardingResults(done))],
    leave: () => [edges(done)],
    hold: () => [
      choice(
        "At the mark",
        "ships",
        others.map((/** @type {string} */ id) => [id]),
        said.ships,
        "checkbox",
      ),
      button("Put it right", () => done({ ships: picked("ships") }), { class: "primary" }),
    ],
  };
  const strike =
    !["speed", "hold"].includes(kind) && button("Strike it out", () => send({ do: "correct", of }));
  open("Correct an entry", el("p", { class: "line" }, text), ...(forms[kind]?.() ?? []), strike);
}
