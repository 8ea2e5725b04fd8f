// Checking a move. Each touch is sent to the referee, and what he says is drawn.

import { all, button, el, fill, given, link, one, paragraphs, set, svg } from "./dom.js";
import { clearProblems, showProblems, typedIn } from "./forms.js";
import { moveMarks } from "./move_marks.js";
import { moved, offerMoving } from "./moved.js";
import { measure, offerOthers, others } from "./others.js";
import { offerPieces, pieces } from "./pieces.js";
import { ask, latest, watch } from "./server.js";
import { arrowhead, distance } from "./shapes.js";
import { Table } from "./table.js";
import { ARROWS, listen } from "./touch.js";

/** @typedef {import("./shapes.js").Point} Point */
/** @typedef {import("./move_marks.js").Verdict} Verdict */

const NEARBY = 40; // cm, within which another vessel is kept in view
const form = one("#check");
const table = new Table(one("#table"));
const moving = given.file ? offerMoving(table) : undefined;

/** @type {{ship: string, reach: Point[], speed: number, speeds: number[], own: any} | undefined} */
let position;
/** @type {Verdict | undefined} */
let verdict;
/** @type {{to?: Point, facing?: number, plot?: string, run_on?: boolean}} */
let gesture = {};
/** @type {[string, string] | null} */
let attack = null;
/** @type {number | null} */
let speed = null;
/** @type {boolean | null} */
let owed = null;
let [asked, refit] = ["", true];

/** @returns {Record<string, unknown>} */
function setting() {
  const { plot, file, ...typed } = typedIn(form);
  const elsewhere = [...moved].map(([id, pose]) => [id, ...pose]);
  const rest = {
    civilian: "civilian" in typed,
    fort: "fort" in typed,
    file: given.file,
    moved: elsewhere,
  };
  return { ...typed, ...rest, speed, owed, others, pieces };
}

const update = latest(async (superseded) => {
  try {
    const now = setting();
    const fresh = JSON.stringify(now) !== asked;
    const [placed, ruled] = await Promise.allSettled([
      fresh && ask("check/position", { setting: now }),
      ask("check/verdict", { setting: now, gesture: { ...gesture, attack } }),
    ]);
    if (placed.status === "rejected") throw placed.reason;
    if (fresh && now.ship === setting().ship) showPosition(placed.value, superseded());
    asked = JSON.stringify(now);
    if (ruled.status === "rejected") throw ruled.reason;
    clearProblems(form);
    showVerdict(ruled.value);
    if (!superseded()) advise(now, ruled.value);
  } catch (error) {
    showVerdict(undefined);
    showProblems(form, error);
  }
});

/**
 * @param {any} placed
 * @param {boolean} superseded by later input, which must not be overwritten
 */
function showPosition(placed, superseded) {
  position = placed;
  /** @type {import("./table.js").Scene} */
  const scene = placed.scene;
  table.show(scene, placed.ship);
  moving?.show();
  fill(one("#legend"), placed.legend);
  fill(
    one("#house-rules ul"),
    ...placed.changes.map((/** @type {string} */ text) => el("li", {}, text)),
  );
  one("#house-rules").hidden = !placed.changes.length;
  const fleets = scene.sides.map((label, side) => {
    const own = scene.ships.filter((ship) => ship.side === side);
    const options = own.map(({ id, name, class: numeral }) =>
      el(
        "option",
        { value: id, selected: id === placed.ship },
        `${name === id ? id : `${id} ${name}`}, class ${numeral}`,
      ),
    );
    return el("optgroup", { label }, ...options);
  });
  if (form.ship && !superseded) fill(form.ship, ...fleets);
  set(form.speed, { min: placed.speeds[0], max: placed.speeds[1] });
  if (!superseded) form.speed.value = placed.speed;
  fill(one("#speed-shown"), `${placed.speed}`);
  form.owed.checked = owed ?? placed.own.owed;
  for (const key of ["damage", "hull", "guns", "max_speed", "turn"]) {
    if (form[key]) form[key].placeholder = placed.own[key];
  }
  form.was.placeholder = given.file ? placed.own.was : "any";
  const own = ownVessel();
  if (own && (refit || !placed.reach.every((/** @type {Point} */ at) => table.shows(at)))) {
    const enemies = scene.ships.filter(({ side }) => side !== own.side).map(({ at }) => at);
    const near = enemies.filter((at) => distance(at, own.at) < NEARBY + placed.speed);
    const nearest = near.sort((a, b) => distance(a, own.at) - distance(b, own.at)).slice(0, 2);
    const around = given.file ? nearest : [...scene.ships, ...scene.terrain].map(({ at }) => at);
    table.fit([own.at, ...placed.reach, ...around], own.across + 2);
  }
  refit = false;
}

/** @param {Verdict | undefined} ruled */
function showVerdict(ruled) {
  verdict = ruled;
  table.mark();
  for (const part of all("#offers, #facings, #targets, #notes, #faults")) {
    if (!ruled || part.id === "offers") fill(part);
  }
  if (!ruled) {
    fill(one("#verdict"), el("p", { class: "ruling-on none" }, el("b", {}, "No verdict")));
    return;
  }
  const touched = gesture.to || gesture.plot || attack;
  const heading = el(
    "p",
    { class: `ruling-on ${ruled.legal ? "legal" : ""}` },
    el("b", {}, ruled.legal ? "✓ Legal" : "✕ Not legal"),
    el("span", {}, touched ? ruled.plot : "Tap where she should end."),
  );
  const many = ruled.faults.length > 1;
  const faults = ruled.faults.map(({ text }, n) => (many ? `${n + 1}. ${text}` : text));
  fill(one("#verdict"), heading);
  fill(one("#faults"), ...paragraphs(faults, "problem"));
  if (document.activeElement !== form.plot || gesture.plot !== form.plot.value) {
    form.plot.value = ruled.plot;
  }
  fill(one("#facings"), ...(ruled.facings.length > 1 ? ruled.facings.map(facingButton) : []));
  fill(one("#targets"), ...ruled.targets.map(targetButton));
  fill(
    one("#notes"),
    ...paragraphs([...ruled.balked.map(({ text }) => text), ...ruled.notes], "note"),
  );
}

/**
 * Repairs take longer to find than a verdict, so they follow it.
 * @param {unknown} now
 * @param {Verdict} ruled
 */
async function advise(now, ruled) {
  if (ruled.legal && !ruled.attack) return;
  const found = await ask("check/advice", { setting: now, plot: ruled.plot }).catch(() => {});
  if (!found || verdict !== ruled) return;
  const offers = found.offers.map((/** @type {any} */ offer) => {
    const take = () => {
      speed = offer.speed;
      attack = null;
      make({ plot: offer.plot });
      one("#table").focus({ preventScroll: true });
    };
    return el(
      "button",
      { type: "button", click: take },
      `Try ${offer.plot}`,
      el("span", {}, offer.words),
    );
  });
  fill(one("#offers"), ...offers);
}

/** @param {import("./move_marks.js").Pose} pose */
function facingButton({ heading }) {
  const turned = Math.round(heading - (ownVessel()?.heading ?? 0) + 360) % 360;
  const hand = turned < 180 ? `${turned}° to starboard` : `${360 - turned}° to port`;
  const arrow = svg("path", { d: arrowhead([0, -11], 0, 22), transform: `rotate(${heading})` });
  const icon = svg("svg", { viewBox: "-13 -13 26 26", "aria-hidden": "true" }, arrow);
  return button(icon, () => make({ ...gesture, facing: heading }), {
    id: `facing-${turned}`,
    "aria-label": { 0: "Facing as she began", 180: "Facing about" }[turned] ?? `Facing ${hand}`,
    "aria-pressed": `${heading === verdict?.end.heading}`,
  });
}

/** @param {import("./move_marks.js").Attack} chance */
function targetButton(chance) {
  const chosen = verdict?.attack?.target === chance.target && verdict.attack.kind === chance.kind;
  const { brief, words, odds } = chosen && verdict?.attack?.odds ? verdict.attack : chance;
  const verb = chance.kind === "fire" ? "Fire at" : "Board";
  return el(
    "button",
    {
      type: "button",
      id: `${chance.kind}-${chance.target}`,
      "aria-pressed": `${chosen}`,
      click: () => aim(chance.kind, chance.target),
    },
    `${verb} ${chance.target}: ${brief}, ${words}`,
    el("small", {}, odds),
  );
}

function ownVessel() {
  return table.scene.ships.find(({ id }) => id === position?.ship);
}

/** @param {typeof gesture} move */
function make(move) {
  gesture = move;
  update();
}

/**
 * Attack a vessel or, if that is what is plotted, hold fire.
 * @param {string} kind
 * @param {string} target
 */
function aim(kind, target) {
  const again = verdict?.attack?.target === target && verdict.attack.kind === kind;
  attack = again ? null : [kind, target];
  make(gesture.plot && !gesture.run_on ? { plot: verdict?.move } : gesture);
}

function startAfresh() {
  [speed, attack, owed, refit] = [null, null, null, true];
  form.was.value = form.damage.value = "";
  make({});
}

/** @param {Point} at */
function tap(at) {
  const [own, touched] = [ownVessel(), table.vesselAt(at)];
  const boardable = verdict?.targets.some((x) => x.target === touched?.id && x.kind === "board");
  if (!touched || touched === own) make({ to: at });
  else if (boardable && touched.note) aim("board", touched.id);
  else if (touched.side !== own?.side) aim(touched.note ? "board" : "fire", touched.id);
  else if (form.ship) {
    form.ship.value = touched.id;
    startAfresh();
  }
}

/** @param {Point} from */
function drag(from) {
  const touched = table.vesselAt(from);
  return (/** @type {Point} */ to) => {
    if (!touched || touched.id === position?.ship) return make({ to });
    if (moving) moving.put(touched.id, to);
    else measure(touched.id, to);
    // Her move stays as it was, so that a vessel put in its way shows as a fault.
    make(gesture.to && verdict ? { plot: verdict.move } : gesture);
  };
}

form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
form.addEventListener("input", (/** @type {any} */ { target }) => {
  if (target.name === "file") return location.assign(link("check", { file: target.value }));
  if (target.name === "ship") return startAfresh();
  if (target.name === "class_name") [speed, gesture] = [null, {}];
  if (target.name === "plot") [attack, gesture] = [null, { plot: target.value }];
  if (target.name === "speed") speed = target.valueAsNumber;
  if (target.name === "owed") owed = target.checked;
  refit ||= target.name === "class_name" || /distance|bearing|east|north/.test(target.name);
  update();
});

form.addEventListener("click", (/** @type {any} */ { target }) => {
  const { faster, step } = target.dataset;
  if (faster) {
    form.speed.stepUp(Number(faster));
    form.speed.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (step !== undefined) {
    const steps = gesture.run_on && gesture.plot ? gesture.plot.split(" ") : [];
    make({ plot: (step ? [...steps, step] : steps.slice(0, -1)).join(" "), run_on: true });
  }
});

set(one("#table"), {
  tabindex: 0,
  keydown: (/** @type {KeyboardEvent} */ event) => {
    const [way, from] = [ARROWS[event.key], gesture.to ?? verdict?.end.at];
    if (!way || !from) return;
    event.preventDefault();
    make({ to: from.map((value, axis) => value + way[axis]) });
  },
});

table.marks = () => moveMarks(table, position?.reach ?? [], verdict);
listen(table, tap, drag);
if (given.file) {
  watch(given.file, given.stamp, () => {
    moved.clear();
    asked = "";
    startAfresh();
  });
} else {
  const changed = () => {
    if (!others.some(({ id }) => id === attack?.[1])) attack = null;
    refit = true;
    update();
  };
  offerOthers(changed);
  offerPieces(changed);
}
update();
