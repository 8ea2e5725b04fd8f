// The form for a new scenario. What is typed is kept in the address, and so is a job under way.

import { button, el, fill, link, one } from "./dom.js";
import { clearProblems, putIn, showProblems, typedIn } from "./forms.js";
import { go, toast } from "./messages.js";
import { ask, follow, Refusal, showProgress } from "./server.js";

const form = one("#request");
const dialog = one("#working");
let attempts = 0;

function remember(job = "") {
  const filled = Object.entries(typedIn(form)).filter(([, text]) => text);
  history.replaceState(null, "", link("new", Object.fromEntries(filled)) + (job && `#${job}`));
}

/** @param {string} [begun] a job that was under way when the page was loaded */
async function make(begun) {
  const attempt = ++attempts;
  clearProblems(form);
  fill(one("#offers"));
  try {
    const job = begun ?? (await ask("new", typedIn(form))).job;
    remember(job);
    showProgress(dialog, {});
    dialog.showModal();
    const made = await follow(job, dialog, () => attempt !== attempts);
    if (!made) return;
    remember();
    const { file } = made.result;
    go(link("scenario", { file }), `Saved as ${file}.`, made.notices);
  } catch (error) {
    attempts++;
    remember();
    dialog.close("refused");
    refuse(error);
  }
}

/** @param {unknown} error */
function refuse(error) {
  if (error instanceof Refusal && error.offers.length) {
    // No one field is at fault, so the reason stands with the ways out.
    for (const problem of error.problems) problem.field = "";
    const offers = error.offers.map(({ words, fields }) =>
      button(words, () => {
        putIn(form, new URLSearchParams(fields));
        make();
      }),
    );
    fill(one("#offers"), el("b", {}, "Make it with one of these changes:"), ...offers);
  }
  const first = showProblems(form, error) ?? one("#offers button");
  (first ?? one(".problems", form)).scrollIntoView({ block: "center" });
  first?.focus();
}

form.addEventListener("change", () => remember());
form.addEventListener("submit", (/** @type {Event} */ event) => {
  event.preventDefault();
  make();
});
dialog.addEventListener("close", () => {
  if (dialog.returnValue !== "refused") {
    attempts++;
    remember();
    toast("Cancelled.");
  }
  dialog.returnValue = "";
});
addEventListener("pageshow", ({ persisted }) => persisted && dialog.close("refused"));

const wanted = new URLSearchParams(location.search);
putIn(form, wanted);
// A file that the request names may not be there to choose.
const problems = [...wanted]
  .filter(([field, text]) => text && form[field] && typedIn(form)[field] !== text)
  .map(([field, text]) => ({ field, text: `\`${text}\` is not among the choices here.` }));
if (/^#[0-9a-f]+$/.test(location.hash)) make(location.hash.slice(1));
else if (problems.length) refuse(new Refusal({ problems }));
else if (sessionStorage.getItem("again")) make();
sessionStorage.removeItem("again");
