// Choosing an aid, and seeing its sheets.

import { all, button, el, fill, given, link, one, paragraphs, set } from "./dom.js";
import { clearProblems, putIn, showProblems } from "./forms.js";
import { ask, download, latest, pause, watch } from "./server.js";

const form = one("#order");
const closeUp = one("#close-up");
let [query, count, open] = ["", 0, 0];

/** Offer only the options that have an effect on the aid that is chosen. */
function offer() {
  const { about, formats } = form.aid.selectedOptions[0].dataset;
  const [kinds, chosen] = [formats.split(" "), form.format.value];
  const option = (/** @type {string} */ value) =>
    el("option", { value, selected: value === chosen }, value.toUpperCase());
  fill(one("#about"), about);
  fill(form.format, ...kinds.map(option)).parentElement.hidden = kinds.length < 2;
  for (const part of all("[data-aids]")) {
    const { aids, formats: only } = part.dataset;
    part.hidden =
      !aids.split(" ").includes(form.aid.value) || (only && !only.includes(form.format.value));
    for (const input of all("input", part)) input.disabled = part.hidden;
  }
}

function asked() {
  const filled = [...new FormData(form)].filter(([, value]) => value);
  return new URLSearchParams(filled.map(([name, value]) => [name, `${value}`]));
}

const preview = latest(async (superseded) => {
  set(one("#sheets"), { "aria-busy": "true" });
  await pause(query ? 200 : 0);
  if (superseded()) return;
  history.replaceState(null, "", `print?${asked()}`);
  query = `${asked()}&at=${Date.now()}`;
  try {
    const { sheets, notices } = await ask(`print/sheets?${query}`);
    clearProblems(form);
    show(sheets, sheets ? notices : [...notices, "This kind of file has no sheets to show."]);
  } catch (error) {
    showProblems(form, error);
    show(0, []);
  }
});

/**
 * @param {number} sheets
 * @param {string[]} notices
 */
function show(sheets, notices) {
  count = sheets;
  fill(one("#count"), sheets ? `${sheets} sheet${sheets > 1 ? "s" : ""}` : "No sheets");
  fill(one("#remarks"), ...paragraphs(notices));
  const pictures = Array.from({ length: sheets }, (_, n) => {
    const size = { loading: "lazy", width: 210, height: 297 };
    const picture = el("img", {
      ...size,
      src: `print/sheet?${query}&sheet=${n + 1}`,
      alt: `Sheet ${n + 1}`,
    });
    return el(
      "li",
      {},
      button(picture, () => enlarge(n)),
    );
  });
  set(fill(one("#sheets"), ...pictures), { "aria-busy": false });
}

/** @param {number} number from 0 */
function enlarge(number) {
  open = (number + count) % count;
  const src = `print/sheet?${query}&sheet=${open + 1}&large=true`;
  set(one("img", closeUp), { src, alt: `Sheet ${open + 1} of ${count}` });
  if (!closeUp.open) closeUp.showModal();
}

set(closeUp, {
  click: ({ target }) => target.dataset.leaf && enlarge(open + Number(target.dataset.leaf)),
});
set(form, {
  input: ({ target }) => {
    if (target.name === "paper") sessionStorage.setItem("paper", target.value);
    if (target.name === "file")
      return location.assign(link("print", { file: target.value, aid: form.aid.value }));
    offer();
    preview();
  },
  submit: (event) => {
    event.preventDefault();
    download(`print/file?${asked()}`).catch((error) => showProblems(form, error)?.focus());
  },
});

const wanted = new URLSearchParams(location.search);
const paper = sessionStorage.getItem("paper");
if (paper && !wanted.has("paper")) wanted.set("paper", paper);
putIn(form, wanted);
offer();
putIn(form, wanted); // now that the kinds of file are there to choose from
offer();
preview();
if (given.file) watch(given.file, given.stamp, () => location.reload());
