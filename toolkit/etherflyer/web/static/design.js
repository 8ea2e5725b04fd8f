// A variant, with its card and its points kept up to date.

import { fill, given, link, one, set } from "./dom.js";
import { clearProblems, showProblems, typedIn } from "./forms.js";
import { clash, go } from "./messages.js";
import { ask, latest, Refusal } from "./server.js";

const form = one("#sketch");
const sketch = () => ({ ...typedIn(form), civilian: form.civilian.checked });

const appraise = latest(async () => {
  try {
    const now = sketch();
    const { points, standard, usual } = await ask("design/appraise", now);
    clearProblems(form);
    fill(one("#points"), `${points} points`);
    fill(one("#standard"), points === standard ? "" : `against ${standard} for its class`);
    for (const [key, value] of Object.entries(usual)) form[key].placeholder = value;
    const card = set(one("#card"), {
      src: link("design/card", now),
      alt: `Its card: ${points} points`,
    });
    await card.decode().catch(() => {
      throw Refusal.of("Its card cannot be drawn: the printer’s fonts lack some of these letters.");
    });
  } catch (error) {
    showProblems(form, error);
  }
});

/**
 * @param {"save" | "remove"} what
 * @param {object} place
 */
async function send(what, place, use = false) {
  try {
    const { file } = await ask(`design/${what}`, { sketch: sketch(), place });
    go(
      use ? link("new", { designs: file, rules_file: form.rules.value }) : "models",
      file ? `Saved in ${file}.` : "Removed.",
    );
  } catch (error) {
    if (error instanceof Refusal && [404, 409].includes(error.status)) {
      clash(
        () => send("save", {}, use),
        () => {},
        error.message,
      );
    } else showProblems(form, error)?.focus();
  }
}

set(form, {
  input: appraise,
  submit: (event) => {
    event.preventDefault();
    send("save", given.place, event.submitter?.value === "use");
  },
});
one("#remove")?.addEventListener("click", () => {
  if (confirm(`Remove “${given.place.was}” from your designs?`)) send("remove", given.place);
});
appraise();
