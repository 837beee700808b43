/** The best agents of earlier generations. The server replays evolution to find one, so the
 * search starts as soon as a pointer rests on a generation, ahead of the click. */

/** @import { Lab } from "../core/lab.js" */
/** @import { Agent, Spot } from "./types.js" */

const MOST_KEPT = 32;
const RESTING_MS = 60;

export class Ancestors {
  /** @type {Map<string, Promise<Agent | null>>} */
  #found = new Map();
  #searches = 0;
  /** @type {number | undefined} */
  #resting;
  #lab;

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    // An edit or a restart can rewrite the past.
    lab.onSetup(() => this.#found.clear());
  }

  /** @param {Spot} spot */
  best({ run, generation }) {
    const key = `${run} ${generation}`;
    const agent = this.#found.get(key) ?? this.#search(key, run, generation);
    this.#found.set(key, agent);
    if (this.#found.size > MOST_KEPT) this.#found.delete([...this.#found.keys()][0]);
    return agent;
  }

  /** @param {Spot | null} spot Null once the pointer has left. */
  expect(spot) {
    clearTimeout(this.#resting);
    if (!spot) return;
    const begin = () => (this.#searches ? this.expect(spot) : this.best(spot));
    this.#resting = setTimeout(begin, RESTING_MS);
  }

  /** @param {string} key @param {number} run @param {number} step */
  async #search(key, run, step) {
    this.#searches++;
    const agent = await this.#lab.ask("best_agent", {}, { run, step });
    this.#searches--;
    if (!agent) this.#found.delete(key);
    return agent;
  }
}
