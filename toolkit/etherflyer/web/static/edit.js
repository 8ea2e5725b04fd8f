// The editor. The server looks the draft over after each change.

import { arrange } from "./arranging.js";
import { offerComparison } from "./comparison.js";
import { all, el, fill, given, link, one, paragraphs, set } from "./dom.js";
import { Draft } from "./draft.js";
import * as fields from "./draft_fields.js";
import { offerFairness, weigher } from "./fairness.js";
import { clearProblems, showProblems } from "./forms.js";
import { clash, complain, go, toast } from "./messages.js";
import { ruleFields, showChanges } from "./rule_fields.js";
import { ask, latest, Refusal, watch } from "./server.js";
import { Table } from "./table.js";

const form = one("#draft");
const draft = new Draft();
const table = new Table(one("#table"), true);
const weigh = weigher(draft);
const review = offerComparison("edit/compare", () => draft.sent);
/** @type {number[]} */
let faulty = [];
// Our own save changes the file too, and a reload then would undo the move to the next screen.
let saving = false;

const pickedShip = () => draft.now.ship.find(({ id }) => id === table.picked);

const lookOver = latest(async (superseded) => {
  try {
    const found = await ask("edit/check", draft.sent);
    if (superseded()) return;
    faulty = [];
    clearProblems(form);
    fill(one("#remarks"), ...paragraphs(found.notices));
    showChanges(found.changes);
    draft.baseMm = found.base_mm;
    table.show(draft.scene());
    if (pickedShip()) fill(one("#cost"), `${found.points[table.picked]} points`);
    for (const panel of all("[data-side]")) {
      const { side } = panel.dataset;
      fill(one(".total", panel), `${side}: ${found.fleets[side]} points`);
      const ways = found.orders[side] ?? [];
      fill(one("ul", panel), ...ways.map((/** @type {string} */ way) => el("li", {}, way)));
    }
  } catch (error) {
    if (!superseded()) refuse(error);
  }
  table.mark();
});

/** @param {unknown} error */
function refuse(error) {
  if (!(error instanceof Refusal)) throw error;
  faulty = [];
  for (const problem of error.problems) {
    const [list, number] = problem.field.split(".");
    const ship = list === "ship" && draft.now.ship[Number(number)];
    if (ship) faulty.push(Number(number));
    // While a vessel is being dragged its fields may be out of sight, so its fault goes by the table.
    if (ship && (ship !== pickedShip() || !one("#vessel:focus-within"))) {
      Object.assign(problem, { field: "", text: `${ship.id}: ${problem.text}` });
    }
    const piece = list === "terrain" && table.scene.terrain[Number(number)];
    if (piece && piece.id !== table.picked) problem.text = `${piece.id}: ${problem.text}`;
  }
  return showProblems(form, error);
}

/**
 * @param {() => unknown} change
 * @param {unknown} [run] is given where the fields stay as they are, and only their values change
 */
function edit(change, run) {
  draft.change(change, run);
  refresh(!run);
}

function refresh(rebuild = true) {
  if (rebuild) {
    showPicked();
    fill(one("#adding"), ...fields.addingFields(draft.now, addVessel));
    fill(one("#sides"), ...fields.sideFields(draft.now));
    fill(one("#objectives"), ...fields.objectiveFields(draft.now, removeObjective));
    fill(one("#add-objective"), draft.now.objective.length ? "Add an objective" : "Change it");
    fill(one("#game"), ...fields.gameFields(draft.now));
    fill(one("#rule-fields"), ...ruleFields(draft.now.rules, takeRules));
  }
  table.show(draft.scene());
  set(one("#undo"), { disabled: !draft.past.length });
  set(one("#redo"), { disabled: !draft.future.length });
  lookOver();
  weigh();
  review();
}

/** @param {object} rules */
function takeRules(rules) {
  edit(() => Object.assign(draft.now, { rules }));
}

async function saveRules() {
  const sent = { rules: draft.now.rules, title: `${draft.now.title ?? "House"} rules` };
  const saved = await ask("house-rules/save", sent).catch(complain);
  if (saved) toast(`Saved as ${saved.file}.`);
}

function showPicked() {
  const open = one("#vessel details")?.open;
  fill(one("#vessel"), ...fields.vesselFields(draft.now, table.picked, remove));
  fill(one("#piece"), ...fields.pieceFields(draft.now, table.picked, remove));
  if (open) one("#vessel details")?.setAttribute("open", "");
}

/** @param {string} id */
function pick(id) {
  if (id === table.picked) return;
  table.show(table.scene, id);
  table.bringIntoView();
  showPicked();
  lookOver();
}

/**
 * @param {import("./draft.js").Keys} keys
 * @param {string} side
 */
function addVessel(keys, side) {
  edit(() => {
    table.picked = draft.addVessel(keys, side);
  });
  table.bringIntoView();
}

/** @param {string} kind */
function addPiece(kind) {
  edit(() => {
    table.picked = draft.addPiece(kind, table.centre);
  });
  table.bringIntoView();
  one("#table").scrollIntoView({ block: "nearest" });
  one(".piece.picked").focus({ preventScroll: true });
}

/** Whatever is picked, unless it is the last vessel. */
function remove() {
  const found = draft.find(table.picked);
  if (!found || (found.list === "ship" && draft.now.ship.length < 2)) return;
  table.picked = "";
  edit(() => draft.now[found.list].splice(found.number, 1));
  (found.list === "ship" ? form.picked : one("[data-add]")).focus({ preventScroll: true });
}

/**
 * @param {import("./draft.js").Keys} ship
 * @param {boolean} fort
 */
function makeFort(ship, fort) {
  for (const key of ["fort", ...fields.MOVING]) delete ship[key];
  if (fort) ship.fort = true;
}

/** @param {number} number */
function removeObjective(number) {
  edit(() => draft.now.objective.splice(number, 1));
  one("#add-objective").focus({ preventScroll: true });
}

/** @param {any} input */
function typed(input) {
  const { name, value } = input;
  const [list, number, key] = name.split(".");
  const objective = draft.now.objective[number];
  if (name.startsWith("picked")) pick(value);
  else if (key === "fort") edit(() => makeFort(draft.now.ship[number], input.checked));
  else if (key === "kind") edit(() => changeKind(objective, value));
  else if (key === "ships") {
    const ids = new FormData(form).getAll(name);
    edit(() => draft.put(name, ids.length ? ids : ""), input);
    fill(one("summary", input.closest("details")), fields.countedWords(objective));
  } else if (input.type === "checkbox") edit(() => draft.put(name, input.checked), {});
  else if (list === "ship" && key === "side") edit(() => draft.put(name, value));
  else if (name && !(list === "side" && key === "name")) edit(() => draft.put(name, value), input);
}

/**
 * @param {import("./draft.js").Keys} objective
 * @param {string} kind
 */
function changeKind(objective, kind) {
  for (const key of Object.keys(objective)) if (key !== "side") delete objective[key];
  const at = table.centre.map(Math.round);
  const usual = {
    damage: { per_hit: 1 },
    rout: { per_box: 1 },
    hold: { points: 5, at, radius: 15 },
  };
  const edge = kind === "leave" ? { edge: given.edges[0] } : {};
  Object.assign(objective, { kind }, usual[/** @type {"hold"} */ (kind)] ?? { points: 5 }, edge);
}

/** @param {any} input */
function renameSide(input) {
  const [side, name] = [draft.now.side[input.name.split(".")[1]], input.value.trim()];
  const taken = draft.now.side.some((other) => other !== side && other.name === name);
  if (name && !taken) return edit(() => draft.renameSide(side, name));
  const problem = { field: input.name, text: "Each side needs a name of its own." };
  showProblems(form, new Refusal({ problems: [problem] }));
}

/** @param {"save" | "copy"} how */
async function save(how) {
  saving = true;
  try {
    const saved = await ask(`edit/${how}`, draft.sent);
    draft.settle();
    go(link("scenario", { file: saved.file }), `Saved as ${saved.file}.`, saved.notices);
  } catch (error) {
    saving = false;
    if (error instanceof Refusal && [404, 409].includes(error.status))
      changedElsewhere(error.message);
    else (refuse(error) ?? one(".problem", form)).scrollIntoView({ block: "center" });
  }
}

/** @param {string} [why] */
function changedElsewhere(why) {
  clash(
    () => save("copy"),
    () => draft.settle(),
    why,
  );
}

/** @param {boolean} back */
function travel(back) {
  if (back) draft.travel(draft.past, draft.future);
  else draft.travel(draft.future, draft.past);
  refresh();
}

set(form, {
  submit: (event) => event.preventDefault(),
  input: ({ target }) => typed(target),
  // By then the focus has moved on, and can be put back where it went.
  change: ({ target }) => /^side.\d+.name/.test(target.name) && setTimeout(renameSide, 0, target),
});
set(one("#undo"), { click: () => travel(true) });
set(one("#redo"), { click: () => travel(false) });
set(one("#save"), { click: () => save("save") });
set(one("#save-rules"), { click: saveRules });
for (const each of all("[data-add]")) set(each, { click: () => addPiece(each.dataset.add) });
set(one("#add-objective"), {
  click: () => {
    const added = draft.now.objective.length ? [{ kind: "capture", points: 5 }] : given.standard;
    edit(() => draft.now.objective.push(...structuredClone(added)));
    one("#objectives > :last-child select").focus();
  },
});
addEventListener("keydown", (event) => {
  const undoing = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  if (!undoing || one("dialog[open]")) return;
  event.preventDefault();
  travel(!event.shiftKey);
});
addEventListener("beforeunload", (event) => draft.unsaved && event.preventDefault());

offerFairness(draft, (tables, meter) => {
  edit(() => {
    draft.now = tables;
  });
  weigh(meter);
});
arrange(table, draft, { edit, pick, remove, faulty: () => faulty });
refresh();
const { ships, places, terrain } = table.scene;
table.fit(
  [...ships, ...places, ...terrain].map(({ at }) => at),
  14,
);
watch(given.file, given.stamp, () => {
  if (saving) return false;
  return draft.unsaved ? changedElsewhere() : location.reload();
});
