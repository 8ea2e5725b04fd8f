// House rules, written, tried and saved.

import { offerComparison } from "./comparison.js";
import { fill, given, link, one, set } from "./dom.js";
import { clearProblems, putAt, showProblems, typedIn } from "./forms.js";
import { clash, go } from "./messages.js";
import { ruleFields, showChanges } from "./rule_fields.js";
import { ask, latest, Refusal } from "./server.js";

const form = one("#house-rules");

function typed() {
  const found = { rules: {} };
  for (const [name, text] of Object.entries(typedIn(form))) putAt(found, name, text.trim());
  return found;
}

const rules = () => JSON.stringify(typed().rules);
const scenario = one("#file-field");
const review = offerComparison("house-rules/compare", () => ({
  rules: typed().rules,
  scenario: scenario.value,
}));

const lookOver = latest(async () => {
  review();
  try {
    showChanges((await ask("house-rules/check", typed())).changes);
    clearProblems(form);
  } catch (error) {
    showProblems(form, error);
  }
});

/** @param {object} others */
function show(others) {
  fill(one("#rule-fields"), ...ruleFields(others, show));
  lookOver();
}

show(given.rules);
let saved = rules();

/** @param {object} place */
async function save(place, use = false) {
  try {
    const { file } = await ask("house-rules/save", { ...typed(), ...place });
    saved = rules();
    go(use ? link("new", { rules_file: file }) : link("rules", { file }), `Saved as ${file}.`);
  } catch (error) {
    if (error instanceof Refusal && [404, 409].includes(error.status)) {
      const giveUp = () => {
        saved = rules();
      };
      clash(() => save({}, use), giveUp, error.message);
    } else showProblems(form, error)?.focus();
  }
}

set(form, {
  input: lookOver,
  submit: (event) => {
    event.preventDefault();
    save({ file: given.file, version: given.version }, event.submitter?.value === "use");
  },
});
set(scenario, { change: review });
addEventListener("beforeunload", (event) => rules() !== saved && event.preventDefault());
