/** What the visitor has chosen to look at, and the answers that keep up with it. */

import { keepFresh } from "../core/fresh.js";
import { viewPart } from "./types.js";

/** @import { Only } from "../core/fresh.js" */
/** @import { Values } from "../core/types.js" */
/** @import { Choice, Lab, Queries, RunSnapshot } from "./types.js" */

/** @type {Choice} */
const ON_ARRIVAL = {
  tab: "ground",
  run: 0,
  creature: null,
  tool: null,
  paint: "clay",
  reveal: false,
  latest: false,
};
/** @type {Values} */
export const HUNTING = { predation: 0, selection: "survival" };

export class PageState {
  /** Only `choose` changes it. @type {Readonly<Choice>} */
  choice = ON_ARRIVAL;
  #lab;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    lab.onSetup(() => this.choose({}));
    lab.onOpen(() => this.choose({}));
    viewPart("focus", { read: () => this.choice, apply: (choice) => this.choose(choice) });
  }

  get snapshot() {
    return this.#lab.snapshot?.runs[this.choice.run];
  }

  get hunting() {
    return Object.entries(HUNTING).every(
      ([name, value]) => this.snapshot?.parameters[name] === value,
    );
  }

  /** Watchers can only inspect. */
  get tool() {
    if (!this.#lab.owner) return "inspect";
    return this.choice.tool ?? (this.hunting ? "catch" : "inspect");
  }

  /** A restart can take away the run or the creature. @param {Partial<Choice>} change */
  choose(change) {
    const [choice, runs] = [{ ...this.choice, ...change }, this.#lab.snapshot?.runs];
    if (runs && !runs[choice.run]) choice.run = 0;
    if (runs && (choice.creature ?? 0) >= runs[choice.run].frame.alive.length)
      choice.creature = null;
    this.choice = choice;
    for (const listener of this.#listeners) listener();
  }

  /** The next living creature; any, if none lives. */
  chooseNext() {
    const alive = this.snapshot?.frame.alive;
    if (!alive) return;
    let creature = this.choice.creature ?? -1;
    do creature = (creature + 1) % alive.length;
    while (!alive[creature] && alive.includes(1));
    this.choose({ creature });
  }

  /** When the choice has changed, or the runs' parameters. @param {() => void} listener */
  onChoice(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Keeps an answer true of the chosen run.
   * @template {keyof Queries} Name
   * @template {Only<Request, Queries[Name]["request"]>} Request
   * @param {object} options
   * @param {Name} options.query
   * @param {(run: RunSnapshot) => {request?: Request, moment: number} | null} options.question
   * @param {(answer: Queries[Name]["answer"]) => void} options.show
   * @param {Element[]} options.marks
   * @param {number} options.restMs
   */
  keepAnswered({ query, question, ...options }) {
    const aboutRun = () => {
      const asked = this.snapshot && question(this.snapshot);
      return asked ? { ...asked, query, run: this.choice.run } : null;
    };
    const refresh = keepFresh(this.#lab, { question: aboutRun, ...options });
    this.onChoice(refresh);
    return refresh;
  }
}
