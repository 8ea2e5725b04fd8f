// What a game shows wherever it is fought: the score, the latest news, the vessels and the result.

import { button, el, fill, given, link, one, paragraphs } from "./dom.js";
import { happening, recordOf, scoresOf } from "./ledger.js";
import { complain } from "./messages.js";
import { seat, take } from "./seat.js";
import { showSeats } from "./seats.js";
import { ask, download } from "./server.js";

const SLOW = "The sea-lord is thinking. His first move on a computer takes about a minute.";
const LATEST = 2;

/** @type {Set<string>} what this seat has had time to read */
let known = new Set();

/** @param {any} event */
function isNews({ kind, struck }) {
  return !struck && !["speed", "hold", "end"].includes(kind);
}

/**
 * @param {any} view
 * @param {any} [seen] an earlier view, whose events are no longer news
 */
export function showStanding(view, seen) {
  const keyOf = (/** @type {any} */ event) => `${event.turn} ${event.text}`;
  if (seen) known = new Set(seen.events.map(keyOf));
  const news = view.events.filter(
    (/** @type {any} */ event) => !known.has(keyOf(event)) && isNews(event),
  );
  const turn = `Turn ${view.turn}${view.limit ? ` of ${view.limit}` : ""}`;
  const you = view.you ? !view.shared && `You are ${view.you}` : !view.host && "Looking on";
  fill(one("#clock"), el("b", {}, turn), view.phase && `, phase ${view.phase}`, you && ` · ${you}`);
  fill(one("#scores"), ...scoresOf(view.scores));
  // One's own last throw stays, however much has followed it.
  const own = news.findLast(
    (/** @type {any} */ { ship, dice }) => dice.length && view.mine.includes(ship),
  );
  const told = news.filter(
    (/** @type {any} */ event, /** @type {number} */ n) =>
      event === own || n >= news.length - LATEST,
  );
  const latest = told.map((/** @type {any} */ event) => happening(event));
  if (news.length > told.length) {
    latest.unshift(el("a", { href: "#log" }, `${news.length - told.length} more in the log`));
  }
  if (
    latest.map((/** @type {Node} */ n) => n.textContent).join("") !== one("#latest").textContent
  ) {
    fill(one("#latest"), ...latest);
  }
  fill(
    one("#tools"),
    view.back && button(view.back, () => take({ do: "back" }), { id: "back" }),
    given.file &&
      view.on_table &&
      view.turn === 1 &&
      el("a", { class: "button", href: link("scenario", { file: given.file }) }, "Set-up and pack"),
    given.file && button("Seats", showSeats, { id: "show-seats" }),
  );
  fill(one("#records"), ...view.ships.map(recordOf));
}

export function ending() {
  const { file } = given;
  const report = () => download(link("print/file", { file, aid: "report" })).catch(complain);
  const rematch = async (/** @type {any} */ { target }) => {
    target.disabled = true;
    const next = await ask("play/rematch", { file }).catch(complain);
    target.disabled = Boolean(next);
    if (!next) return;
    if (next.phones) sessionStorage.setItem("invite", next.file);
    location.assign(link("play", { file: next.file }));
  };
  one("#act").dataset.doing = "over";
  return [
    el("p", { class: "ruling-on legal" }, el("b", {}, seat.view.result)),
    el(
      "div",
      { class: "offers" },
      el(
        "a",
        { class: "button", href: link("replay", file ? { file } : {}) },
        "Step through the replay",
      ),
      file && button("Download the report", report),
      file && button("Rematch, with sides changed", rematch),
    ),
  ];
}

export function waiting() {
  const { waiting, mover, slow, trouble } = seat.view;
  const again = () => ask("play/again", { file: given.file }).catch(complain);
  one("#act").dataset.doing = "wait";
  return [
    el("h2", {}, mover ? `${mover} is moving` : "Waiting for speeds"),
    el("p", { class: "line" }, waiting),
    ...paragraphs(slow ? [SLOW] : []),
    ...paragraphs(trouble ? [trouble] : [], "problem"),
    trouble && given.file && button("Try again", again),
  ];
}

if (given.file && sessionStorage.getItem("invite") === given.file) showSeats();
sessionStorage.removeItem("invite");
