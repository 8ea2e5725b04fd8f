// Writing speeds in secret.

import { askAdvice, hintButton, reasons } from "./advice.js";
import { button, el, fill, one, paragraphs } from "./dom.js";
import { ink } from "./ledger.js";
import { seat, take } from "./seat.js";

/** What has been picked and not yet written. It outlives other players' steps. */
let draft = { key: "", open: "", speeds: new Map(), why: /** @type {string[]} */ ([]) };

/**
 * @param {() => void} redraw
 * @param {boolean} hints
 */
export function slates(redraw, hints) {
  const { slates, shared, turn } = seat.view;
  const key = `${turn} ${slates.map((/** @type {any} */ each) => each.name)}`;
  if (draft.key !== key) draft = { key, open: "", speeds: new Map(), why: [] };
  const slate = shared
    ? slates.find((/** @type {any} */ { name }) => name === draft.open)
    : slates[0];
  if (slate) return form(slate, redraw, hints);
  const opener = (/** @type {any} */ { name }) => {
    const open = () => {
      draft.open = name;
      redraw();
    };
    return button(`${name}: write speeds`, open, { class: "primary" });
  };
  return [
    el("h2", {}, "Speeds are secret"),
    el("p", {}, "Pass the screen over, or have the others look away."),
    el("div", { class: "offers" }, ...slates.map(opener)),
  ];
}

/**
 * @param {any} slate
 * @param {() => void} redraw
 * @param {boolean} hints
 */
function form(slate, redraw, hints) {
  const chosen = (/** @type {any} */ row) =>
    draft.speeds.get(row.id) in row.speeds ? draft.speeds.get(row.id) : row.usual;
  const write = () => {
    const speeds = slate.rows.map((/** @type {any} */ row) => [row.id, chosen(row)]);
    take({ do: "write", speeds: Object.fromEntries(speeds) });
  };
  const hint = async () => {
    const asked = draft;
    const ships = slate.rows.map((/** @type {any} */ { id }) => id);
    const advice = await askAdvice(ships);
    if (!advice) return;
    Object.assign(asked, { speeds: new Map(Object.entries(advice.speeds)), why: advice.why });
    redraw();
    one("#why")?.scrollIntoView({ block: "nearest" });
  };
  const rows = slate.rows.map((/** @type {any} */ row, /** @type {number} */ n) => {
    const words = el("small", {}, row.speeds[chosen(row)]);
    const options = Object.keys(row.speeds).map((speed) => {
      const change = () => {
        draft.speeds.set(row.id, +speed);
        fill(words, row.speeds[speed]);
      };
      const [name, checked] = [`speed-${n}`, +speed === chosen(row)];
      const input = el("input", { type: "radio", id: `${name}-${speed}`, name, checked, change });
      return el("label", { class: "option" }, input, speed);
    });
    const legend = el("legend", {}, el("b", {}, row.id), ` was ${row.was} · `, words);
    return el("fieldset", { class: `speeds ${ink(slate.side)}` }, legend, ...options);
  });
  one("#act").dataset.doing = "write";
  return [
    el("h2", {}, `${slate.name}: speeds`),
    // Others may be looking at this screen.
    slate.secrets.length > 0 &&
      el(
        "details",
        { id: "secrets" },
        el("summary", {}, "Secret: your late arrivals"),
        ...paragraphs(slate.secrets),
      ),
    ...(slate.arriving ?? []).flatMap((/** @type {any} */ { id, words }) => [
      ...paragraphs([words]),
      button(`A base is in the way: ${id} waits`, () =>
        take({ do: "enter", entry: { turn: seat.view.turn, kind: "wait", ship: id } }),
      ),
    ]),
    // The button keeps to the foot of the screen, but never comes into view before a choice does.
    rows[0],
    el(
      "div",
      {},
      ...rows.slice(1),
      reasons(draft.why, hint),
      el(
        "div",
        { class: "buttons commit" },
        button("Write speeds", write, { class: "primary", id: "commit" }),
        hints && hintButton(hint),
      ),
    ),
  ];
}
