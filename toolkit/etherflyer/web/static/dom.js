// Finding and making elements. Text is only ever set as text, so no name can become markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/** What the server put in the page. */
export const given = JSON.parse(one("#given").textContent ?? "{}");

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {any} an element that the page is known to have
 */
export function one(selector, within = document) {
  return within.querySelector(selector);
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {any[]}
 */
export function all(selector, within = document) {
  return [...within.querySelectorAll(selector)];
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes a function is a listener, and false takes an attribute away
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === false || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) {
      element.setAttribute(name, value === true ? "" : `${value}`);
    }
  }
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement?.id;
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  if (key) document.getElementById(key)?.focus({ preventScroll: true });
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * @param {Child} words
 * @param {(event: Event) => unknown} click
 * @param {Attributes} attributes
 */
export function button(words, click, attributes = {}) {
  return el("button", { type: "button", click, ...attributes }, words);
}

/**
 * A message of the server's, in which backticks mark code and a rule's number leads to the rule.
 * @param {string} text
 */
export function worded(text) {
  return text.split(/(`[^`]*`|(?<=\()rule \d+(?=\)))/).map((part, place) => {
    if (place % 2 === 0) return part;
    if (part[0] === "`") return el("code", {}, part.slice(1, -1));
    const rules = given.file ? link("rules", { file: given.file }) : "rules";
    return el("a", { href: `${rules}#${part.replace(" ", "-")}`, target: "rules" }, part);
  });
}

/** @param {string[]} texts */
export function paragraphs(texts, kind = "notice") {
  return texts.map((text) => el("p", { class: kind }, ...worded(text)));
}

/**
 * @param {string} path
 * @param {Record<string, any>} query
 */
export function link(path, query) {
  return `${path}?${new URLSearchParams(query)}`;
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element) target.closest("[data-close]")?.closest("dialog")?.close();
});
