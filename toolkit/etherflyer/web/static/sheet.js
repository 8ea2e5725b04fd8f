// A sheet of models as a grid, which is read again after each change.

import { all, button, el, fill, given, link, one, paragraphs, set } from "./dom.js";
import { clearProblems, showProblems } from "./forms.js";
import { clash, go } from "./messages.js";
import { ask, latest, pause, Refusal, watch } from "./server.js";

const AT_ONCE = 100; // rows
const form = one("#cells");
/** @type {string[][]} */
const rows = given.sheet.rows;
let width = rows.reduce((most, row) => Math.max(most, row.length), 2);
let [shown, saved] = [AT_ONCE, ""];

const cells = () => rows.map((row) => Array.from({ length: width }, (_, n) => row[n] ?? ""));
const unsaved = () => JSON.stringify(cells()) !== saved;
const settle = () => {
  saved = JSON.stringify(cells());
};

/** @param {string} [focus] the id of a cell */
function showGrid(focus) {
  const lines = cells().slice(0, shown);
  fill(one("#grid"), ...lines.flatMap(rowOf));
  one("#more").hidden = shown >= rows.length;
  if (focus) document.getElementById(focus)?.focus();
  read();
}

/**
 * @param {string[]} row
 * @param {number} number
 */
function rowOf(row, number) {
  const inputs = row.map((value, column) => {
    const heading = (number && rows[0][column]) || `column ${column + 1}`;
    const label = `Row ${number + 1}, ${heading}`;
    const input = el("input", { id: `cell-${number}-${column}`, "aria-label": label, value });
    return el("td", {}, set(input, { autocomplete: "off" }));
  });
  const remove = () => {
    rows.splice(number, 1);
    showGrid(`cell-${Math.min(number, rows.length - 1)}-0`);
  };
  const removal = el("td", {}, button("✕", remove, { "aria-label": `Remove row ${number + 1}` }));
  return [
    el("tr", {}, el("th", { scope: "row" }, `${number + 1}`), ...inputs, removal),
    el("tr", {}, el("td", { colspan: width + 2, "data-field": `rows.${number}` })),
  ];
}

const read = latest(async (superseded) => {
  await pause(150);
  if (superseded()) return;
  try {
    const { models, notices } = await ask("sheet/read", {
      file: given.file,
      rows: cells(),
      version: given.sheet.version,
    });
    clearProblems(form);
    fill(
      one("#account"),
      ...paragraphs(notices.map((/** @type {string} */ told) => told.replace(/^Sheet: /, ""))),
    );
    fill(one("#understood"), tableOf(models));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    for (const problem of error.problems) {
      const number = Number(problem.field.split(".")[1]);
      if (number >= shown) problem.text = `Row ${number + 1}: ${problem.text}`;
    }
    const begun = given.file || unsaved();
    if (begun) showProblems(form, error);
    const why = begun ? "Nothing yet. Mend what is marked above." : "Nothing yet. Type a model in.";
    fill(one("#account"), ...paragraphs([why], "empty"));
    fill(one("#understood"));
  }
});

/** @param {Record<string, string>[]} models */
function tableOf(models) {
  const every = {
    count: "Models",
    name: "Name",
    class: "Class",
    side: "Side",
    player: "Owner",
    points: "Points",
  };
  const columns = Object.entries(every).filter(([key]) => models.some((model) => model[key]));
  const heads = columns.map(([, words]) => el("th", { scope: "col" }, words));
  const lines = models.map((model) =>
    el("tr", {}, ...columns.map(([key]) => el("td", {}, `${model[key]}`))),
  );
  return el("table", {}, el("thead", {}, el("tr", {}, ...heads)), el("tbody", {}, ...lines));
}

/**
 * @param {boolean} use whether to go on to a new scenario
 * @param {string | null} version of the file to be changed, or none for a new file
 */
async function save(use, version = given.sheet.version) {
  if (use && given.file && !unsaved()) return go(link("new", { collection: given.file }), "");
  try {
    const { file } = await ask("sheet/save", { file: given.file, rows: cells(), version });
    settle();
    go(use ? link("new", { collection: file }) : link("sheet", { file }), `Saved as ${file}.`);
  } catch (error) {
    if (error instanceof Refusal && [404, 409].includes(error.status))
      changedElsewhere(error.message);
    else showProblems(form, error);
  }
}

/** @param {string} [why] */
function changedElsewhere(why) {
  clash(() => save(false, null), settle, why);
}

/** @param {Element} input */
function placeOf(input) {
  return input.id.split("-").slice(1).map(Number);
}

function addRow(column = 0) {
  shown = Math.max(shown, rows.push([]));
  showGrid(`cell-${rows.length - 1}-${column}`);
}

set(one("#grid"), {
  input: ({ target }) => {
    const [row, column] = placeOf(target);
    rows[row][column] = target.value;
    read();
  },
  keydown: (event) => {
    const down = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[/** @type {"Enter"} */ (event.key)];
    if (!down || !event.target.matches("input")) return;
    event.preventDefault();
    const [row, column] = placeOf(event.target);
    if (event.key === "Enter" && row + 1 === rows.length) addRow();
    else one(`#cell-${row + down}-${column}`)?.focus();
  },
  // Cells that are copied from a spreadsheet come with tabs between them.
  paste: (event) => {
    const text = event.clipboardData.getData("text").replace(/\r?\n$/, "");
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    const [top, left] = placeOf(event.target);
    for (const [down, line] of text.split(/\r?\n/).entries()) {
      rows[top + down] ??= [];
      for (const [across, cell] of line.split("\t").entries()) {
        rows[top + down][left + across] = cell;
        width = Math.max(width, left + across + 1);
      }
    }
    showGrid(event.target.id);
  },
});
set(form, {
  submit: (event) => {
    event.preventDefault();
    save(false);
  },
});
set(one("#use"), { click: () => save(true) });
set(one("#add-row"), { click: () => addRow() });
set(one("#add-column"), { click: () => showGrid(`cell-0-${width++}`) });
set(one("#more"), {
  click: () => {
    shown += AT_ONCE;
    showGrid(all("#grid input").at(-width).id);
  },
});
addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());

settle();
showGrid();
if (given.file)
  watch(given.file, given.stamp, () => (unsaved() ? changedElsewhere() : location.reload()));
