// A draft's balance, measured in the background, and the search for changes that would even it.

import { el, fill, given, one, paragraphs, worded } from "./dom.js";
import { clearProblems, showProblems, typedIn } from "./forms.js";
import { meterOf } from "./meter.js";
import { ask, follow, latest, pause, Refusal, showProgress } from "./server.js";

const QUIET_MS = 300; // after the last change, before any games are played

/** @param {import("./draft.js").Draft} draft */
export function weigher(draft) {
  const [panel, bar] = [one("#weighing"), one("#weighing .progress")];
  const playing = () => JSON.stringify({ ...draft.now, title: 0, situation: 0 });
  /** @type {Map<string, import("./meter.js").Meter>} */
  const known = new Map(given.meter ? [[playing(), given.meter]] : []);

  const show = (/** @type {Element[]} */ parts) => {
    fill(one("#meter"), ...parts);
    panel.classList.remove("stale");
    bar.hidden = true;
  };

  const weigh = latest(async (superseded) => {
    const key = playing();
    try {
      if (!known.has(key)) {
        await pause(QUIET_MS);
        if (superseded()) return;
        const { job } = await ask("edit/weigh", draft.sent);
        const weighed = await follow(job, bar, superseded);
        if (weighed) known.set(key, weighed.result);
      }
      const meter = known.get(key);
      if (meter && !superseded()) show(meterOf(meter));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const why = error.problems[0].field
        ? "It will be measured once it is mended."
        : error.message;
      if (!superseded()) show(paragraphs([why], "line"));
    }
  });

  return (/** @type {import("./meter.js").Meter | undefined} */ meter = undefined) => {
    if (meter) known.set(playing(), meter);
    if (bar.hidden) showProgress(bar, {});
    bar.hidden = false;
    panel.classList.add("stale");
    weigh();
  };
}

/**
 * @param {import("./draft.js").Draft} draft
 * @param {(tables: any, meter: import("./meter.js").Meter) => void} accept
 */
export function offerFairness(draft, accept) {
  const [dialog, form] = [one("#fair"), one("#fair form")];
  let attempts = 0;

  async function search() {
    const attempt = ++attempts;
    const { tilt, keep_ships } = typedIn(form);
    const asked = { ...draft.sent, tilt, keep_ships: Boolean(keep_ships) };
    clearProblems(form);
    fill(one("#proposal"));
    showProgress(dialog, {});
    [one("#searching").hidden, one("#accept").hidden] = [false, true];
    try {
      const { job } = await ask("edit/fair", asked);
      const found = await follow(job, dialog, () => attempt !== attempts || !dialog.open);
      if (found) propose(found.result, found.notices);
    } catch (error) {
      showProblems(form, error);
    }
    if (attempt === attempts) one("#searching").hidden = true;
  }

  /**
   * @param {{changes: string[], draft: any, meter: import("./meter.js").Meter}} fair
   * @param {string[]} notices
   */
  function propose({ changes, draft: tables, meter }, notices) {
    const list = el("ul", {}, ...changes.map((change) => el("li", {}, ...worded(change))));
    const lead = changes.length ? "It would make these changes:" : "There is nothing to change.";
    fill(one("#proposal"), el("p", {}, lead), list, ...paragraphs(notices), ...meterOf(meter));
    const taking = fill(
      one("#accept"),
      changes.length ? "Make these changes" : "Keep this measure",
    );
    taking.hidden = false;
    taking.onclick = () => {
      dialog.close();
      accept(tables, meter);
    };
    taking.focus();
  }

  one("#make-fair")?.addEventListener("click", () => {
    dialog.showModal();
    search();
  });
  form.addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    search();
  });
}
