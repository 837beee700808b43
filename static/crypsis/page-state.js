/** What the visitor has chosen to look at, and the answers that keep up with it. */

import { keepFresh } from "../core/fresh.js";
import { viewPart } from "../core/page-view.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { RunSnapshot, Values } from "../core/types.js" */
/**
 * @typedef {object} Choice All that the visitor has chosen, as plain JSON.
 * @property {string} tab "ground" or "breeding".
 * @property {number} run The one that the controls and the colour chart are about.
 * @property {number | null} creature
 * @property {string | null} tool Null leaves it to the run: Catch in a hunt, otherwise Inspect.
 * @property {string} paint A kind of ground.
 * @property {boolean} reveal
 * @property {boolean} latest Whether the colour chart keeps to the latest generations.
 */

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
    if ((choice.creature ?? 0) >= runs?.[choice.run].frame.alive.length) choice.creature = null;
    this.choice = choice;
    for (const listener of this.#listeners) listener();
  }

  /** The next living creature; any, if none lives. */
  chooseNext() {
    /** @type {Uint8Array | undefined} */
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
   * @param {object} options
   * @param {(run: RunSnapshot) => {query: string, request?: object, moment: number} | null} options.question
   * @param {(answer: any) => void} options.show
   * @param {Element[]} options.marks
   * @param {number} options.restMs
   */
  keepAnswered({ question, ...options }) {
    const aboutRun = () => {
      const asked = this.snapshot && question(this.snapshot);
      return asked ? { ...asked, run: this.choice.run } : null;
    };
    const refresh = keepFresh(this.#lab, { question: aboutRun, ...options });
    this.onChoice(refresh);
    return refresh;
  }
}
