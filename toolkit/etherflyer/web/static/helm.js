// Choosing a move: a tap for where she ends, perhaps one for her facing, and one to fly it.

import { askAdvice, hintButton, reasons } from "./advice.js";
import { button, el, one, paragraphs, svg } from "./dom.js";
import { consult, seat, take } from "./seat.js";
import { latest } from "./server.js";
import { arrowhead } from "./shapes.js";

/** @typedef {import("./shapes.js").Point} Point */

export class Helm {
  /** @type {any} the server's account of the course that is chosen */
  course;
  /** @type {Point} */
  aim = [0, 0];
  /** @type {string[]} */
  #why = [];
  #at = "";
  #wanted = {};
  #asking = false;
  #stopsToLook = false;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** Begin afresh if the game has moved on. */
  follow() {
    const { at, move } = seat.view;
    if (move && this.course && at === this.#at) return;
    [this.#at, this.course, this.#why] = [at, move?.course, []];
    this.aim = move?.course.end.at;
  }

  #ask = latest(async (superseded) => {
    const course = await consult("course", this.#wanted);
    this.#asking = superseded();
    if (course) [this.course, this.#why] = [course, []];
    this.#redraw();
  });

  /** @param {{to?: Point, facing?: number, plot?: string}} wanted */
  steer(wanted) {
    if (!this.course) return;
    [this.#wanted, this.aim, this.#asking] = [wanted, wanted.to ?? this.aim, true];
    one("#act").ariaBusy = "true";
    this.#ask();
  }

  /** @param {string} plot */
  #fly(plot) {
    if (!this.#asking) take({ do: "fly", plot });
  }

  #hint = async () => {
    const advice = await askAdvice([]);
    if (!advice) return;
    [this.course, this.#why, this.aim] = [advice.course, advice.why, advice.course.end.at];
    this.#redraw();
    one("#why").scrollIntoView({ block: "nearest" });
  };

  panel() {
    const [{ mover, move }, { plot, attacks, warning, balked }] = [seat.view, this.course];
    Object.assign(one("#act"), { ariaBusy: `${this.#asking || seat.busy}` }).dataset.doing = "fly";
    const advised = this.#why.length > 0 && !attacks[0]?.plotted;
    const offers = attacks.map((/** @type {any} */ attack, /** @type {number} */ n) =>
      el(
        "button",
        {
          type: "button",
          id: `attack-${n}`,
          class: n === 0 && !advised && "primary",
          click: () => this.#fly(this.#stopsToLook ? attack.first : attack.plot),
        },
        `${plot ? "Fly, and " : ""}${plot ? attack.do[0].toLowerCase() : attack.do[0]}${attack.do.slice(1)}: ${attack.brief}`,
        el("small", {}, `${attack.words}. ${attack.odds}.`),
      ),
    );
    const idle = attacks[0]?.boards === false ? "Hold fire" : "Do nothing";
    const alone = plot ? `Fly ${attacks.length ? "only" : plot}` : idle;
    const primary = (!attacks.length || advised) && "primary";
    /** @type {import("./dom.js").Child[]} */
    const choices = [
      this.#facings(),
      reasons(this.#why, this.#hint),
      ...paragraphs(warning ? [warning] : [], "problem"),
      el(
        "div",
        { class: "buttons commit" },
        offers[0],
        button(alone, () => this.#fly(plot), { id: "commit", class: primary }),
        hintButton(this.#hint),
      ),
      el("div", { id: "targets" }, ...offers.slice(1)),
      ...paragraphs(
        balked.map((/** @type {any} */ { text }) => text),
        "line balked",
      ),
      this.#byHand(),
    ];
    // The buttons keep to the foot of the screen, but never cover the vessel's name.
    const heading = el("h2", {}, `${move.verb} ${mover} `, el("small", {}, move.words));
    return [heading, el("div", {}, ...choices)];
  }

  #facings() {
    const { facings, end } = this.course;
    if (facings.length < 2) return false;
    const arrows = facings.map((/** @type {any} */ { at, heading }, /** @type {number} */ n) => {
      const arrow = svg("path", { d: arrowhead([0, -11], 0, 22), transform: `rotate(${heading})` });
      return button(
        svg("svg", { viewBox: "-13 -13 26 26" }, arrow),
        () => this.steer({ to: this.aim ?? at, facing: heading }),
        {
          id: `facing-${n}`,
          "aria-label": `Heading ${Math.round(heading)} degrees`,
          "aria-pressed": `${heading === end.heading}`,
        },
      );
    });
    return el("div", { id: "facings", role: "group", "aria-label": "Ways to face" }, ...arrows);
  }

  #byHand() {
    const { plot, attacks } = this.course;
    const typed = el("input", {
      id: "plot",
      value: attacks[0]?.plotted ? attacks[0].plot : plot,
      autocomplete: "off",
      autocapitalize: "off",
      change: ({ target }) => this.steer({ plot: target.value }),
    });
    const stops = el("input", {
      type: "checkbox",
      checked: this.#stopsToLook,
      change: () => {
        this.#stopsToLook = stops.checked;
      },
    });
    return el(
      "details",
      { id: "by-hand", open: one("#by-hand")?.open },
      el("summary", {}, "Write the plot"),
      el("div", { class: "field" }, el("label", { for: "plot" }, "This phase"), typed),
      el("label", { class: "tick" }, stops, "See the dice before flying the rest"),
    );
  }
}
