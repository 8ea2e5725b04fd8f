// What house rules do to the game, measured in the background.

import { el, fill, link, one, paragraphs } from "./dom.js";
import { ask, follow, Refusal, showProgress } from "./server.js";

const OUTDATED = "This was measured before your last change.";

/** @param {{headers: string[], rows: string[][]}} table */
function tableOf({ headers, rows }) {
  const heads = headers.map((words) => (words ? el("th", { scope: "col" }, words) : el("td")));
  const body = rows.map((row) => el("tr", {}, ...row.map((cell) => el("td", {}, cell))));
  const table = el("table", {}, el("thead", {}, el("tr", {}, ...heads)), el("tbody", {}, ...body));
  return el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "Figures" }, table);
}

/**
 * @param {string} route
 * @param {() => object} asked
 * @returns {() => void} to be called when anything changes
 */
export function offerComparison(route, asked) {
  const [start, working, effects] = ["#compare", "#comparing", "#effects"].map((id) => one(id));
  let [measured, cancelled] = ["", false];

  const review = () => {
    const stale = measured && measured !== JSON.stringify(asked());
    one("#outdated")?.toggleAttribute("hidden", !stale);
  };

  async function compare() {
    [cancelled, measured] = [false, JSON.stringify(asked())];
    [start.hidden, working.hidden] = [true, false];
    showProgress(working, {});
    fill(effects);
    try {
      const { job } = await ask(route, asked());
      const found = await follow(job, working, () => cancelled);
      if (found) show(job, found.result, found.notices);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(
        effects,
        ...paragraphs(
          error.problems.map(({ text }) => text),
          "problem",
        ),
      );
    }
    [start.hidden, working.hidden] = [false, true];
    review();
  }

  /**
   * @param {string} job
   * @param {{sentences: string[], caption: string, tables: any[]}} result
   * @param {string[]} notices
   */
  function show(job, { sentences, caption, tables }, notices) {
    const src = link("house-rules/chart", { job });
    fill(
      effects,
      el("p", { id: "outdated", class: "notice" }, OUTDATED),
      ...paragraphs(sentences, ""),
      ...paragraphs(notices),
      el(
        "a",
        { href: src, target: "chart" },
        el("img", { src, alt: "Each shift, with its 95% interval. Press to enlarge." }),
      ),
      el("details", {}, el("summary", {}, "The figures"), ...tables.map(tableOf)),
      el("small", {}, caption),
    );
  }

  start.addEventListener("click", compare);
  one("button", working).addEventListener("click", () => {
    cancelled = true;
  });
  return review;
}
