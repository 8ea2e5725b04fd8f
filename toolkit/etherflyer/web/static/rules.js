// The rules, as the article has them or as a battle changes them.

import { link, one } from "./dom.js";

one("#file-field")?.addEventListener("change", (/** @type {any} */ { target }) =>
  location.assign(link("rules", { file: target.value })),
);
