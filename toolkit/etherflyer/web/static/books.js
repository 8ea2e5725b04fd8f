// A game at the table: the order of movement, what each vessel does, and the log.

import { button, el, fill, one, paragraphs } from "./dom.js";
import { askBoarding, askCorrection, askEdge, askMarks, askVolley } from "./entries.js";
import { ending, showStanding, waiting } from "./game.js";
import { happening, ink, logOf } from "./ledger.js";
import { toast } from "./messages.js";
import { keepUp, seat, take } from "./seat.js";
import { slates } from "./slate.js";

/** @param {string} ship none is an entry that any player may make */
function mayEnter(ship = "") {
  const { host, mine } = seat.view;
  return host || (ship ? mine.includes(ship) : mine.length > 0);
}

/** @param {any} row */
function call(row) {
  const { id, speed, cm, tied, fire, board, here, done } = row;
  const ship = seat.view.ships.find((/** @type {any} */ each) => each.id === id);
  const deed = (/** @type {string} */ words, /** @type {(row: any) => unknown} */ ask) =>
    button(words, () => ask(row), { "aria-label": `${words}: ${id}`, id: `${words}-${id}` });
  const able = ship.fort ? "never moves" : `may turn ${ship.turn}`;
  const state = ship.fate || `${able}${done ? " · has attacked" : ""}`;
  const pace = ship.fort ? ["A fort", ""] : [`${cm[0]} + ${cm[1]} cm`, ` speed ${speed}`];
  return el(
    "li",
    { class: ink(ship.side) },
    el(
      "div",
      {},
      el("b", {}, ship.name),
      el("span", {}, el("strong", {}, pace[0]), pace[1]),
      el("small", {}, state, tied && " · tie rolled"),
    ),
    mayEnter(id) && fire.length > 0 && deed("Fire", askVolley),
    mayEnter(id) && board.length > 0 && deed("Board", askBoarding),
    mayEnter(id) && here && !ship.fort && deed("Off", askEdge),
  );
}

function movement() {
  const { order, marks, turn } = seat.view;
  const end = () => (marks.length ? askMarks() : take({ do: "end" }));
  one("#act").dataset.doing = "move";
  return [
    el("h2", {}, "Order of movement ", el("small", {}, "down the list, once for each phase")),
    el("ol", { id: "calls" }, ...order.map(call)),
    mayEnter() &&
      el(
        "div",
        { class: "buttons commit" },
        button(`End turn ${turn}`, end, { class: "primary", id: "commit" }),
      ),
  ];
}

function act() {
  const { result, slates: toWrite, order } = seat.view;
  one("#act").dataset.doing = "";
  if (result) fill(one("#act"), ...ending());
  else if (toWrite.length) fill(one("#act"), ...slates(act, false));
  else fill(one("#act"), ...(order.length || !seat.view.waiting ? movement() : waiting()));
}

/** @param {any} event */
function line(event) {
  const { key, kind, ship, text, struck, note, doubt } = event;
  const reopen = () => take({ do: "correct", of: key });
  const mend =
    kind === "end"
      ? button("Reopen", reopen, { "aria-label": `Reopen turn ${event.turn}` })
      : button("Correct", () => askCorrection(key, text), { "aria-label": `Correct: ${text}` });
  const shown = happening(
    event,
    key && mayEnter(ship) && mend,
    note && el("small", {}, note),
    ...paragraphs(
      doubt ? [`${kind === "speed" ? "It stands, but" : "Not counted:"} ${doubt}`] : [],
      "problem",
    ),
  );
  if (struck) fill(one("p", shown), el("s", {}, text));
  return shown;
}

/** @param {any[]} events */
function log(events) {
  const routine = (/** @type {any} */ { kind, struck, doubt, note }) =>
    kind === "speed" && !(struck || doubt || note);
  const speeds = events.filter(routine);
  const open = one("#written")?.open;
  const list = el("div", {}, ...(open ? logOf(speeds, line) : []));
  const toggle = () => fill(list, ...logOf(speeds, line));
  return [
    ...logOf(
      events.filter((event) => !routine(event)),
      line,
    ),
    speeds.length > 0 &&
      el("details", { id: "written", open, toggle }, el("summary", {}, "Speeds written"), list),
  ];
}

keepUp((view, before) => {
  const moved = before && before.at !== view.at;
  showStanding(view, moved ? before : undefined);
  fill(one("#log"), ...log(view.events));
  if (moved && one("#entry").open) {
    one("#entry").close();
    toast("The game has moved on, so that was not entered.");
  }
  act();
  if (moved) one(".game").scrollIntoView({ block: "start" });
});
