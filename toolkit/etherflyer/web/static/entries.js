// Making an entry in the books of a game at the table, or correcting one.

import { all, button, el, fill, one } from "./dom.js";
import { tick } from "./forms.js";
import { countDice } from "./ledger.js";
import { consult, seat, take } from "./seat.js";

/** @typedef {(entry: object) => unknown} Send */
/** @typedef {{arc: string, cloud: boolean, dice: number, most: number}} Volley */

const dialog = one("#entry");
const [HIT_BUTTONS, MOST_HITS_OFFERED] = [6, 200];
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
 * @param {{target?: string, arc?: string, cloud?: boolean, volleys: Volley[]}} usual
 * @param {string[]} targets
 * @param {Send} done
 * @param {boolean} mayRoll
 */
function volley({ target, arc, cloud, volleys }, targets, done, mayRoll) {
  const clear = volleys.filter((each) => !each.cloud);
  const chosen = () =>
    volleys.find(
      (each) =>
        picked("arc").every((one) => one === each.arc) && each.cloud === picked("cloud").length > 0,
    ) ?? volleys[0];
  const fire = (/** @type {number | undefined} */ hits) =>
    done({
      target: picked("target")[0],
      arc: chosen().arc,
      cloud: chosen().cloud || undefined,
      hits,
    });
  const results = (/** @type {Volley} */ { dice, most }) => {
    const counts = Array.from({ length: Math.min(most, MOST_HITS_OFFERED) + 1 }, (_, n) => n);
    const more = el(
      "select",
      { "aria-label": "More hits", change: ({ target }) => fire(+target.value) },
      el("option", {}, "More"),
      ...counts.slice(HIT_BUTTONS).map((hits) => el("option", {}, `${hits}`)),
    );
    const roll = button(`Roll ${countDice(dice)} here`, () => fire(undefined), {
      class: "primary",
    });
    return [
      mayRoll && el("div", { class: "offers" }, roll),
      row(mayRoll ? "Or the hits from real dice" : `Hits, from ${countDice(dice)}`, [
        ...counts.slice(0, HIT_BUTTONS).map((hits) => button(`${hits}`, () => fire(hits))),
        ...(counts.length > HIT_BUTTONS ? [more] : []),
      ]),
    ];
  };
  const first =
    volleys.find((each) => each.arc === arc && each.cloud === Boolean(cloud)) ?? volleys[0];
  const foot = el("div", {}, ...results(first));
  const arcs = clear.map((each) => [each.arc]);
  return [
    el("p", { class: "line" }, seat.view.reminders.fire),
    targetChoice(targets, target),
    el(
      "div",
      { change: () => fill(foot, ...results(chosen())) },
      arcs.length > 1 && choice("Arc", "arc", arcs, [first.arc]),
      clear.length < volleys.length && tick("cloud", "Through a cloud", first.cloud),
    ),
    foot,
  ];
}

function spent() {
  return el(
    "p",
    { class: "notice" },
    "Her dice have been rolled here in this turn, and are not rolled again.",
  );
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
export function askVolley({ id, fire, volleys, rolled }) {
  const done = (/** @type {any} */ entry) => {
    lastTarget.set(id, entry.target);
    entering("fire", id)(entry);
  };
  open(
    `${id} fires`,
    ...volley({ target: lastTarget.get(id), volleys }, fire, done, !rolled),
    rolled && spent(),
  );
}

/** @param {{id: string, board: {id: string, odds: string}[], rolled: boolean}} call */
export function askBoarding({ id, board, rolled }) {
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
    rolled ? spent() : el("div", { class: "offers" }, roll),
    row(rolled ? "Result" : "Or from real dice", boardingResults(done)),
    el("p", { class: "line" }, seat.view.reminders.contest),
  ];
  open(
    `${id} boards`,
    el("p", { class: "line" }, seat.view.reminders.board),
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
    fire: () => (said.volleys ? volley(said, others, done, false) : []),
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
