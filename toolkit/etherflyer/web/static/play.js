// A game, as one seat sees it.

import { el, fill, one, worded } from "./dom.js";
import { ending, showStanding, waiting } from "./game.js";
import { courseMarks, pastMarks, pointers } from "./game_marks.js";
import { Helm } from "./helm.js";
import { logOf, orderOf } from "./ledger.js";
import { keepUp, seat } from "./seat.js";
import { distance } from "./shapes.js";
import { slates } from "./slate.js";
import { Table } from "./table.js";
import { ARROWS, listen } from "./touch.js";

const TAPPABLE = 8; // pixels to the cm, below which the table closes in on the mover
const NEAR = 42; // cm within which the nearest enemy is then kept in view

const table = new Table(one("#table"));
const helm = new Helm(act);

table.marks = () => {
  if (!seat.view) return {};
  const past = pastMarks(table, seat.view, !helm.course);
  if (!helm.course) return past;
  const { under, over } = courseMarks(table, seat.view.move.ends, helm.course);
  return { under: [...under, ...past.under], over: [...over, ...pointers(table)] };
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
    const away = (/** @type {any} */ { at }) => distance(at, own.at);
    const [enemy] = scene.ships
      .filter((/** @type {any} */ ship) => ship.side !== own.side && away(ship) < NEAR)
      .sort((/** @type {any} */ first, /** @type {any} */ second) => away(first) - away(second));
    table.fit([own.at, ...move.ends, ...(enemy ? [enemy.at] : [])], enemy ? 6 : 8);
  }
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
  const list = fill(one("#order"), ...orderOf(seat.view));
  list.hidden = !seat.view.order.length;
  list.scrollLeft = (one("[aria-current]", list)?.offsetLeft ?? 0) - list.clientWidth / 2;
}

keepUp((view, before) => {
  showStanding(
    view,
    before && before.at !== view.at && (before.move || before.slates.length) ? before : undefined,
  );
  const lessons = view.lessons.map((/** @type {any} */ { title, text }) =>
    el("p", { class: "lesson" }, el("b", {}, `${title}. `), ...worded(text)),
  );
  fill(one("#lessons"), ...lessons);
  fill(one("#log"), ...logOf(view.events));
  orderOfMovement();
  helm.follow();
  table.show(view.scene, view.mover ?? "");
  if (before?.at !== view.at) frame();
  if (before && before.at !== view.at && (view.move || view.slates.length || view.result))
    one(".game").scrollIntoView({ block: "start" });
  act();
});
