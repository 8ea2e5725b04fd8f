// Words that belong to the whole page: what has just been done, and a file changed behind its back.

import { button, el, fill, one, paragraphs, worded } from "./dom.js";
import { Refusal } from "./server.js";

/**
 * @param {string} text
 * @param {HTMLElement[]} buttons
 */
export function toast(text, ...buttons) {
  const close = button("✕", () => fill(one("#toast")), { "aria-label": "Dismiss" });
  fill(one("#toast"), el("span", {}, ...worded(text)), ...buttons, close);
  if (!buttons.length)
    setTimeout(() => close.isConnected && close.click(), 4000 + 60 * text.length);
}

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message);
}

/**
 * Go to another page, and say there what was done here.
 * @param {string} address
 * @param {string} done
 * @param {string[]} notices
 */
export function go(address, done, notices = []) {
  sessionStorage.setItem("told", JSON.stringify({ done, notices }));
  location.assign(address);
}

/**
 * Offer the ways out of a file that has changed since it was opened.
 * @param {() => unknown} saveCopy
 * @param {() => void} giveUp
 */
export function clash(saveCopy, giveUp, why = "This file has been changed elsewhere.") {
  const theirs = () => {
    giveUp();
    location.reload();
  };
  const mine = button("Save mine as a new file", saveCopy, { class: "primary" });
  const ways = el("div", { class: "buttons" }, mine, button("Drop mine, and load it", theirs));
  fill(one("#banner"), el("p", {}, `${why} Your changes here are not saved.`), ways);
}

const told = JSON.parse(sessionStorage.getItem("told") ?? "{}");
sessionStorage.removeItem("told");
if (told.done) toast(told.done);
one("#banner").after(...paragraphs(told.notices ?? []));
