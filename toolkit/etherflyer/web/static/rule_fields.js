// The fields of house rules, for their own page and for the editor. Each is named as in the file.

import { el, fill, given, link, one, paragraphs } from "./dom.js";
import { labelled, selectField, textField } from "./forms.js";
import { complain } from "./messages.js";
import { ask } from "./server.js";

/** @typedef {Record<string, any>} Rules */

const VALUES = { hull: "Hull", guns: "Guns", max_speed: "Speed", turn: "Turn" };
const NOTES =
  "A rule to a line, in your own words. They are printed, but not enforced or playtested.";

/**
 * @param {HTMLElement} field
 * @param {string} help
 */
function helped(field, help) {
  const input = one("input, select, textarea", field);
  input.setAttribute("aria-describedby", `${input.id}-help`);
  field.append(el("small", { id: `${input.id}-help` }, help));
  return field;
}

/**
 * @param {Rules} rules
 * @param {Record<string, string>} figure
 */
function figureField(rules, { key, label, help, usual, other }) {
  const name = `rules.${key}`;
  const field = other
    ? selectField(name, label, [["", usual], [other]], rules[key])
    : textField(name, label, rules[key], { placeholder: usual });
  return helped(field, `${help} ${key === "base_mm" ? "Usually" : "The article:"} ${usual}.`);
}

/** @param {Rules} rules */
function classTable(rules) {
  const rows = given.form.classes.map((/** @type {any} */ [numeral, usual]) => {
    const fields = Object.entries(VALUES).map(([key, words]) =>
      textField(`rules.class.${numeral}.${key}`, words, rules.class?.[numeral]?.[key], {
        placeholder: usual[key],
        inputmode: "numeric",
        "aria-label": `Class ${numeral}: ${words}`,
      }),
    );
    return el("div", { class: "fields four" }, el("b", {}, numeral), ...fields);
  });
  return el("fieldset", { class: "class-table" }, el("legend", {}, "The classes"), ...rows);
}

/**
 * @param {Rules} rules
 * @param {(rules: Rules) => unknown} take is given others, to be put in their place
 */
export function ruleFields(rules, take) {
  const offered = [["-", "Choose…"], ["", "The article"], ...given.form.files];
  const change = async (/** @type {any} */ { target }) => {
    const found = await ask(link("house-rules/of", { file: target.value })).catch(complain);
    if (found) take(found.rules);
  };
  const options = offered.map(([value, words], n) =>
    el("option", { value, disabled: !n, selected: !n }, words),
  );
  const groups = given.form.groups.map((/** @type {any} */ [heading, figures]) =>
    el(
      "fieldset",
      {},
      el("legend", {}, heading),
      el(
        "div",
        { class: "fields" },
        ...figures.map((/** @type {any} */ each) => figureField(rules, each)),
      ),
    ),
  );
  const notes = el("textarea", { id: "rules.notes", name: "rules.notes", rows: 3 }, rules.notes);
  return [
    labelled(el("select", { id: "other-rules", change }, ...options), "Fill in from"),
    ...groups,
    classTable(rules),
    helped(labelled(notes, "Notes"), NOTES),
  ];
}

/** @param {string[]} changes */
export function showChanges(changes) {
  const list = el("ul", { class: "changes" }, ...changes.map((text) => el("li", {}, text)));
  const none = paragraphs(["Every figure is the article’s."], "empty");
  fill(one("#changes"), ...(changes.length ? [list] : none));
}
