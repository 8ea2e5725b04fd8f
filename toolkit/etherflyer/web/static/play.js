// A game, as one seat sees it.

import { button, el, fill, given, link, one, paragraphs, worded } from "./dom.js";
import { courseMarks, pastMarks } from "./game_marks.js";
import { Helm } from "./helm.js";
import { happening, ink, logOf, recordOf, scoresOf } from "./ledger.js";
import { complain } from "./messages.js";
import { keepUp, seat, take } from "./seat.js";
import { showSeats } from "./seats.js";
import { ask, download } from "./server.js";
import { distance } from "./shapes.js";
import { slates } from "./slate.js";
import { Table } from "./table.js";
import { ARROWS, listen } from "./touch.js";

const SLOW = "The sea-lord is thinking. His first move on a computer takes about a minute.";
const TAPPABLE = 7; // pixels to the cm, below which the table closes in on the mover
const NEAR = 42; // cm within which other vessels are then kept in view
const LATEST = 3;

const table = new Table(one("#table"));
const helm = new Helm(act);
/** @type {Set<string>} what had happened when this seat last had a choice */
let known = new Set();

table.marks = () => {
  if (!seat.view) return {};
  const past = pastMarks(table, seat.view, !helm.course);
  if (!helm.course) return past;
  const { under, over } = courseMarks(table, seat.view.move.ends, helm.course);
  return { under: [...under, ...past.under], over };
};

const steer = (/** @type {number[]} */ to) => helm.steer({ to });
listen(table, steer, (from) =>
  helm.course && distance(from, helm.course.end.at) * table.scale < 24 ? steer : undefined,
);
table.element.tabIndex = 0;
table.element.addEventListener("keydown", (event) => {
  const way = helm.course && ARROWS[event.key];
  if (way) event.preventDefault();
  if (way) steer(helm.aim.map((value, axis) => value + way[axis]));
});

function frame() {
  const { scene, move, mover } = seat.view;
  const places = [...scene.ships, ...scene.places].map(({ at }) => at);
  const own = scene.ships.find((/** @type {any} */ { id }) => id === mover);
  if (!places.length) return table.fitAll();
  if (!move && own && table.shows(own.at) && table.scale !== 1) return;
  table.fit([...places, ...(move?.ends ?? [])], 9);
  if (move && table.scale < TAPPABLE) {
    table.fit([...move.ends, ...places.filter((at) => distance(at, own.at) < NEAR)], 6);
  }
}

function ending() {
  const { file } = given;
  const report = () => download(link("print/file", { file, aid: "report" })).catch(complain);
  const rematch = async () => {
    const next = await ask("play/rematch", { file }).catch(complain);
    if (next) location.assign(link("play", next));
  };
  one("#act").dataset.doing = "over";
  return [
    el("p", { class: "ruling-on legal" }, el("b", {}, seat.view.result)),
    el(
      "div",
      { class: "offers" },
      file && button("Download the report", report),
      file && button("Rematch, with sides changed", rematch),
    ),
  ];
}

function waiting() {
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

function act() {
  const { result, slates: toWrite } = seat.view;
  one("#act").dataset.doing = "";
  if (result) fill(one("#act"), ...ending());
  else if (toWrite.length) fill(one("#act"), ...slates(act, true));
  else fill(one("#act"), ...(helm.course ? helm.panel() : waiting()));
  table.mark();
}

function orderOfMovement() {
  const { order, mover, ships } = seat.view;
  const rows = order.map((/** @type {any} */ { id, speed, tied }) => {
    const { side } = ships.find((/** @type {any} */ ship) => ship.id === id);
    const attributes = { class: ink(side), "aria-current": id === mover && "true" };
    return el("li", attributes, `${id} `, el("b", {}, `${speed}`), tied && el("i", {}, " tie"));
  });
  const list = fill(one("#order"), ...rows);
  list.hidden = !rows.length;
  list.scrollLeft = (one("[aria-current]", list)?.offsetLeft ?? 0) - list.clientWidth / 2;
}

keepUp((view, before) => {
  const keyOf = (/** @type {any} */ event) => `${event.turn} ${event.text}`;
  if (before && before.at !== view.at && (before.move || before.slates.length)) {
    known = new Set(before.events.map(keyOf));
  }
  const news = view.events.filter((/** @type {any} */ event) => !known.has(keyOf(event)));
  const turn = `Turn ${view.turn}${view.limit ? ` of ${view.limit}` : ""}`;
  const you = view.you ? !view.shared && `You are ${view.you}` : "Looking on";
  fill(one("#clock"), el("b", {}, turn), view.phase && `, phase ${view.phase}`, you && ` · ${you}`);
  fill(one("#scores"), ...scoresOf(view.scores));
  const latest = news.slice(-LATEST).map((/** @type {any} */ event) => happening(event));
  if (
    latest.map((/** @type {Node} */ n) => n.textContent).join("") !== one("#latest").textContent
  ) {
    fill(one("#latest"), ...latest);
  }
  const lessons = view.lessons.map((/** @type {any} */ { title, text }) =>
    el("p", { class: "lesson" }, el("b", {}, `${title}. `), ...worded(text)),
  );
  fill(one("#lessons"), ...lessons);
  fill(
    one("#tools"),
    view.back && button(view.back, () => take({ do: "back" }), { id: "back" }),
    given.file && button("Seats", showSeats, { id: "show-seats" }),
  );
  fill(one("#records"), ...view.ships.map(recordOf));
  fill(one("#log"), ...logOf(view.events));
  orderOfMovement();
  helm.follow();
  table.show(view.scene, view.mover ?? "");
  if (before?.at !== view.at) frame();
  if (before && before.at !== view.at && (view.move || view.slates.length))
    one(".game").scrollIntoView({ block: "start" });
  act();
});

if (given.file && sessionStorage.getItem("invite") === given.file) showSeats();
sessionStorage.removeItem("invite");
