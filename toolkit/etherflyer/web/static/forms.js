// Fields, and the problems that belong beside them.

import { all, el, fill, one, paragraphs, set, worded } from "./dom.js";
import { Refusal } from "./server.js";

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function typedIn(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}`]));
}

/**
 * Give a form's fields these values, and unfold any that is not left empty.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} values
 */
export function putIn(form, values) {
  for (const input of all("[name]", form).filter(({ name }) => values.has(name))) {
    const wanted = values.getAll(input.name);
    if (input.type === "checkbox" || input.type === "radio") {
      input.checked = wanted.includes(input.value);
    } else input.value = wanted[0];
    if (input.selectedIndex === -1) input.selectedIndex = 0;
    if (wanted[0]) unfold(input);
  }
}

/**
 * @param {any} tables
 * @param {string} field such as `ship.2.at.0`
 * @param {unknown} value nothing takes the key away
 */
export function putAt(tables, field, value) {
  const path = field.split(".");
  const key = path.pop() ?? "";
  let table = tables;
  for (const part of path) table = table[part] ??= part === "at" ? ["", ""] : {};
  if (value || Array.isArray(table)) table[key] = value;
  else delete table[key];
}

/** @param {Element} element */
function unfold(element) {
  element.closest("details")?.setAttribute("open", "");
}

/**
 * @param {string} name
 * @param {string} words
 * @param {unknown} value
 * @param {import("./dom.js").Attributes} attributes
 */
export function textField(name, words, value, attributes = {}) {
  const input = el("input", { id: name, name, autocomplete: "off", ...attributes });
  input.value = `${value ?? ""}`;
  return labelled(input, words);
}

/**
 * @param {string} name
 * @param {string} words
 * @param {string[][]} choices each a value and, if it differs, what to call it
 * @param {unknown} chosen
 */
export function selectField(name, words, choices, chosen) {
  const options = choices.map(([value, shown = value]) =>
    el("option", { value, selected: value === `${chosen ?? ""}` }, shown),
  );
  return labelled(el("select", { id: name, name }, ...options), words);
}

/**
 * @param {string} name
 * @param {string} words
 * @param {boolean} checked
 */
export function tick(name, words, checked, value = "yes") {
  const box = el("input", { type: "checkbox", id: `${name}-${value}`, name, value, checked });
  return el("label", { class: "tick" }, box, words);
}

/**
 * @param {HTMLElement} input
 * @param {string} words
 */
export function labelled(input, words) {
  const label = el("label", { for: input.id }, words);
  return el("div", { class: "field", "data-field": input.id }, label, input);
}

/** @param {Element} form */
export function clearProblems(form) {
  for (const shown of all("[data-problem]", form)) shown.remove();
  for (const input of all("[aria-invalid]", form)) {
    set(input, { "aria-invalid": false, "aria-errormessage": false });
  }
  fill(one(".problems", form));
}

/**
 * Put each problem beside its field or, failing that, the nearest part of the form that holds it.
 * @param {Element} form
 * @param {unknown} error
 * @returns {HTMLElement | null} the first field at fault
 */
export function showProblems(form, error) {
  if (!(error instanceof Refusal)) throw error;
  clearProblems(form);
  const homeless = error.problems.filter(({ text, field }, number) => {
    const home = homeOf(form, field);
    if (!home) return true;
    const id = `problem-${form.id}-${number}`;
    const shown = el("p", { class: "problem", id, role: "alert", "data-problem": true });
    // A row of narrow fields has no room for a sentence under one of them.
    const row = home.closest(".two, .three, .four, .classes");
    fill(shown, ...worded(text));
    if (row) row.after(shown);
    else home.append(shown);
    const input = home.matches(".field") && one("input, select, textarea", home);
    if (input) set(input, { "aria-invalid": "true", "aria-errormessage": id });
    unfold(home);
    return false;
  });
  const texts = homeless.map(({ text }) => text);
  fill(one(".problems", form), ...paragraphs(texts, "problem"));
  return one("[aria-invalid]", form);
}

/**
 * @param {Element} form
 * @param {string} field
 * @returns {Element | null}
 */
function homeOf(form, field) {
  if (!field) return null;
  const home = one(`[data-field="${CSS.escape(field)}"]:not([hidden] *)`, form);
  return home ?? homeOf(form, field.split(".").slice(0, -1).join("."));
}
