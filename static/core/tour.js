/** Leads a visitor through a tour from `static/MODEL/tours/`. `docs/adding-a-model.md` has the format. */

import { byId, element, pageData, setText } from "./dom.js";
import { figure, percent } from "./format.js";
import { perform } from "./tour-moves.js";

/** @import { Lab } from "./lab.js" */
/** @import { Move } from "./tour-moves.js" */
/** @typedef {{value: string, above?: number, below?: number, is?: string | null}} Condition */
/**
 * @typedef {object} Stop
 * @property {string} heading
 * @property {string} text
 * @property {string} [point]
 * @property {string[]} [choices]
 * @property {Move[]} [moves]
 * @property {string} [button]
 * @property {Condition[]} [holds]
 */
/**
 * @typedef {object} Tour
 * @property {string} name
 * @property {string} model
 * @property {string} title
 * @property {string} address
 * @property {boolean} [paused]
 * @property {Stop[]} stops
 */

const OTHERWISE =
  "This run has gone differently from the one that the tour follows. See what the charts say, or " +
  "take the tour again without changing anything else.";

/** @param {Lab} lab */
export function mountTour(lab) {
  /** @type {Tour[]} */
  const tours = pageData("tours");
  const wanted = new URLSearchParams(location.hash.slice(1)).get("tour");
  const index = tours.findIndex((tour) => tour.name === wanted && tour.model === lab.model.name);
  if (index < 0) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  lab.startsPaused ||= Boolean(tours[index].paused);
  const guide = new Guide(lab, tours[index], tours[index + 1]);
  lab.when(() => true).then(() => guide.show(0));
}

class Guide {
  #lab;
  #tour;
  #next;
  #prediction = "";
  /** Aborted on leaving a stop. */
  #visit = new AbortController();

  /**
   * @param {Lab} lab
   * @param {Tour} tour
   * @param {Tour | undefined} next
   */
  constructor(lab, tour, next) {
    this.#lab = lab;
    this.#tour = tour;
    this.#next = next;
  }

  /** @param {number} index Past the last stop, the tour closes. */
  show(index) {
    this.#visit.abort();
    this.#visit = new AbortController();
    const { stops } = this.#tour;
    const stop = stops[index];
    document.querySelector(".tour-target")?.classList.remove("tour-target");
    byId("tour").hidden = !stop;
    if (!stop) return;
    const holds = (stop.holds ?? []).every((condition) => this.#meets(condition));
    setText(byId("tour-heading"), stop.heading);
    setText(byId("tour-place"), `${index + 1} of ${stops.length}`);
    setText(byId("tour-text"), holds ? this.#filled(stop.text) : OTHERWISE);
    const close = element("button", { className: "quiet close", ariaLabel: "End the tour" }, "×");
    close.onclick = () => this.show(stops.length);
    byId("tour-buttons").replaceChildren(...this.#buttons(stop, index), close);
    byId("tour-words").focus({ preventScroll: true });
    const target = stop.point ? document.querySelector(stop.point) : null;
    if (stop.point && !target) throw new Error(`The page lacks ${stop.point}`);
    target?.classList.add("tour-target");
    target?.scrollIntoView({ block: "nearest" });
  }

  /** @type {(stop: Stop, index: number) => HTMLElement[]} */
  #buttons(stop, index) {
    if (stop.choices) {
      return stop.choices.map((choice) => {
        const onclick = () => {
          this.#prediction = choice;
          this.show(index + 1);
        };
        return element("button", { onclick }, choice);
      });
    }
    if (stop.moves) return [this.#tryButton(stop.moves, stop.button ?? "Show me", index)];
    const last = index === this.#tour.stops.length - 1;
    if (last && this.#next) {
      const link = { className: "button primary", href: this.#next.address };
      return [element("a", link, `Next: ${this.#next.title}`)];
    }
    const onclick = () => this.show(index + 1);
    return [element("button", { className: "primary", onclick }, last ? "Finish" : "Next")];
  }

  /**
   * The visitor may make the first move on the real control, and the tour then does the rest.
   * @type {(moves: Move[], label: string, index: number) => HTMLElement}
   */
  #tryButton(moves, label, index) {
    const { signal } = this.#visit;
    const button = element("button", { className: "primary" }, label);
    const carryOut = async (/** @type {Move[]} */ remaining) => {
      if (button.disabled) return;
      Object.assign(button, { disabled: true, textContent: "Watch…" });
      await perform(this.#lab, remaining, signal);
      if (!signal.aborted) this.show(index + 1);
    };
    button.onclick = () => carryOut(moves);
    const [{ click, set }, ...rest] = moves;
    const control = click || set ? document.querySelector(`${click ?? set}`) : null;
    const takeOver = () => setTimeout(() => carryOut(rest));
    control?.addEventListener(click ? "click" : "change", takeOver, { signal });
    return button;
  }

  /** @param {string} path `name`, or `name@1` for the second run. */
  #value(path) {
    const [name, index = 0] = path.split("@");
    const run = this.#lab.snapshot?.runs[Number(index)];
    /** @type {Record<string, unknown>} */
    const known = { ...run?.parameters, ...run?.metrics, step: run?.step, stopped: run?.stopped };
    return name === "prediction" ? this.#prediction : known[name];
  }

  /** @param {Condition} condition */
  #meets({ value: path, above = -Infinity, below = Infinity, is }) {
    const value = this.#value(path);
    return is !== undefined ? value === is : Number(value) > above && Number(value) < below;
  }

  /** @param {string} text */
  #filled(text) {
    return text.replace(/\{([\w@]+)(%?)\}/g, (_, path, asShare) => {
      const value = this.#value(path);
      return typeof value === "number" ? (asShare ? percent : figure)(value) : String(value);
    });
  }
}
