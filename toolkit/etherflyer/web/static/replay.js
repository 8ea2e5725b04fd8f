// A finished game, stepped through, with each side's chances and the moves that cost most.

import { all, el, fill, given, link, one, svg, worded } from "./dom.js";
import { pastMarks } from "./game_marks.js";
import { happening, ink, orderOf, recordOf, scoresOf } from "./ledger.js";
import { complain } from "./messages.js";
import { ask, follow, latest, pause } from "./server.js";
import { line } from "./shapes.js";
import { Table } from "./table.js";
import { listen } from "./touch.js";

const [WIDE, HIGH, WAIT_MS] = [340, 100, 3000];
const GAME = given.file ? { file: given.file } : {};
const NONE = "No move was found that cost more than the measurement could tell from luck.";

// A game that was kept at a real table has none to show.
const [table, slider] = [one("#table") ? new Table(one("#table")) : undefined, one("#moment")];
/** @type {any} */
let frame;
/** @type {{chances: number[][], costly: {moment: number, words: string, path: number[][]}[]} | undefined} */
let review;

if (table) {
  table.marks = () => {
    if (!frame) return {};
    const { under, over } = pastMarks(table, frame);
    const better = review?.costly.find(({ moment }) => moment === frame.moment)?.path ?? [];
    const path = svg("path", { class: "better", d: line(better.map(table.paper)) });
    return { under, over: [...over, path] };
  };
  listen(
    table,
    () => {},
    () => undefined,
  );
}

function chart() {
  if (!review || !frame) return;
  const { chances, costly } = review;
  const x = (/** @type {number} */ moment) => (WIDE * moment) / Math.max(1, chances.length - 1);
  const upright = (/** @type {number} */ moment) => `M${x(moment)} 0v${HIGH}`;
  const starts = chances.flatMap((_, n) =>
    given.turns[n] !== given.turns[n + 1] ? [upright(n)] : [],
  );
  const now = frame.scores.map((/** @type {any} */ { name }, /** @type {number} */ side) =>
    el("b", { class: ink(side) }, `${name} ${Math.round(100 * chances[frame.moment][side])}% `),
  );
  const click = (/** @type {MouseEvent} */ { offsetX }) =>
    go(Math.round((offsetX / one("#chances svg").clientWidth) * (chances.length - 1)));
  const curves = chances[0].map((_, side) =>
    svg("path", {
      class: `curve ${ink(side)} ${side % 2 ? "broken" : ""}`,
      d: line(chances.map((each, n) => [x(n), HIGH * (1 - each[side])])),
    }),
  );
  fill(
    one("#chances"),
    svg(
      "svg",
      {
        viewBox: `0 -3 ${WIDE} ${HIGH + 6}`,
        role: "img",
        "aria-label": "Chances, move by move",
        click,
      },
      svg("path", { class: "grid", d: `M0 ${HIGH / 2}h${WIDE}${starts.join("")}` }),
      ...curves,
      ...costly.map(({ moment }) => svg("circle", { cx: x(moment), cy: HIGH - 2, r: 4 })),
      svg("path", { class: "now", d: upright(frame.moment) }),
    ),
    el("p", {}, "Chances: ", ...now),
  );
}

/** @param {boolean} first */
function showTable(first) {
  if (!table) return fill(one("#order"), ...orderOf(frame));
  table.show(frame.scene, frame.mover);
  const places = [...frame.scene.ships, ...frame.scene.places].map(({ at }) => at);
  const mover = frame.scene.ships.find((/** @type {any} */ { id }) => id === frame.mover);
  if (places.length && (first || (mover && !table.shows(mover.at)))) table.fit(places, 8);
}

const show = latest(async () => {
  const moment = +slider.value;
  const next = await ask(link("game/frame", { ...GAME, moment })).catch(complain);
  if (!next) return;
  const first = !frame || !moment;
  frame = { ...next, moment };
  fill(one("#clock"), ...worded(frame.words));
  fill(one("#scores"), ...scoresOf(frame.scores));
  fill(one("#latest"), ...frame.events.map((/** @type {any} */ event) => happening(event)));
  fill(one("#records"), ...frame.ships.map(recordOf));
  showTable(first);
  chart();
});

/** @param {number} moment */
function go(moment) {
  slider.value = moment;
  show();
}

/**
 * @param {string} adviser
 * @param {string} [job] one that is under way already
 */
async function reviewBy(adviser, job) {
  const [working, offers] = [one("#working"), one("#costly")];
  let cancelled = false;
  one("button", working).onclick = () => {
    cancelled = true;
  };
  [working.hidden, offers.hidden] = [false, true];
  try {
    const begun = job ?? (await ask("play/review", { ...GAME, adviser })).job;
    const found = await follow(begun, working, () => cancelled);
    if (found) showReview(adviser, found.result);
  } catch (error) {
    complain(error);
  }
  [working.hidden, offers.hidden] = [true, false];
}

/**
 * @param {string} adviser
 * @param {NonNullable<typeof review>} found
 */
function showReview(adviser, found) {
  review = found;
  const moves = review.costly.map(({ moment, words, path }) => {
    const click = () => {
      table?.fit(path, 20);
      go(moment);
      one(".game").scrollIntoView();
    };
    return el("button", { type: "button", click }, el("span", {}, ...worded(words)));
  });
  const key = moves.length ? `Press one to see it, with the ${adviser}’s course in green.` : NONE;
  const deeper = adviser !== "sea-lord" && one("[data-adviser=sea-lord]");
  fill(one("#costly"), ...moves, el("p", { class: "line" }, key), deeper);
  chart();
}

/** A review outlasts a reload, and reaches every seat once the host has asked for it. */
async function catchUp() {
  for (;;) {
    const { adviser, result, job } = await ask(link("game/review", GAME)).catch(() => ({}));
    if (result) return showReview(adviser, result);
    if (given.file) return job && reviewBy(adviser, job);
    await pause(WAIT_MS);
  }
}

slider.addEventListener("input", show);
for (const each of all("[data-by]")) {
  each.addEventListener("click", () => go(+slider.value + +each.dataset.by));
}
for (const each of all("[data-adviser]")) {
  each.addEventListener("click", () => reviewBy(each.dataset.adviser));
}
show();
if (table) catchUp();
