/** Each run's metrics over time: fetched now and then, with the latest frames added in between. */

/** @import { HistoryRows, Snapshot } from "./types.js" */
/** @typedef {{edition: number, columns: number[][], recent: number[][]}} RunHistory */

const FETCH_INTERVAL_MS = 1000;
const RETRY_MS = 300;

export class Histories {
  /** @type {RunHistory[]} */
  #runs = [];
  /** @type {Snapshot | null} */
  #snapshot = null;
  #fetching = false;
  #fetchedAt = 0;
  #names;
  #fetch;
  #onChange;

  /**
   * @param {string[]} metrics
   * @param {(known: number[][]) => Promise<HistoryRows[] | null>} fetch
   * @param {() => void} onChange
   */
  constructor(metrics, fetch, onChange) {
    this.#names = ["step", ...metrics];
    this.#fetch = fetch;
    this.#onChange = onChange;
  }

  clear() {
    this.#runs = [];
  }

  /**
   * @param {number} index
   * @param {string} name
   * @param {boolean} withFuture
   */
  column(index, name, withFuture) {
    const [run, now] = [this.#runs[index], this.#snapshot?.runs[index]];
    const position = this.#names.indexOf(name);
    if (position < 0) throw new Error(`Unknown metric ${name}`);
    if (!run || !now) return [];
    const whole = (/** @type {number} */ i) => run.columns[i].concat(run.recent.map((r) => r[i]));
    const [steps, values] = [whole(0), whole(position)];
    const present = steps.findLastIndex((step) => step <= now.step);
    // The recorded row does not show the edits made at its own step.
    if (position > 0 && steps[present] === now.step) values[present] = now.metrics[name];
    return withFuture ? values : values.slice(0, present + 1);
  }

  /** @param {Snapshot} snapshot */
  note(snapshot) {
    this.#snapshot = snapshot;
    this.#runs = snapshot.runs.map((now, index) => {
      const run = this.#runs[index] ?? this.#empty();
      if (lastStep(run) > snapshot.horizon && now.history[0] !== run.edition) return this.#empty();
      if (now.step > lastStep(run)) run.recent.push([now.step, ...Object.values(now.metrics)]);
      return run;
    });
    this.#onChange();
    this.#catchUp();
  }

  async #catchUp() {
    const snapshot = this.#snapshot;
    if (!snapshot || this.#fetching) return;
    const known = this.#runs.map((run) => [run.edition, run.columns[0].length]);
    const rewritten = snapshot.runs.some((run, i) => run.history[0] !== known[i]?.[0]);
    const longer = snapshot.runs.some((run, i) => run.history[1] > known[i]?.[1]);
    const rested = performance.now() - this.#fetchedAt > FETCH_INTERVAL_MS;
    if (!rewritten && !(longer && (rested || !snapshot.playing))) return;
    this.#fetching = true;
    const updates = await this.#fetch(known);
    this.#fetchedAt = performance.now();
    updates?.forEach((update, index) => {
      if (this.#runs[index]) this.#merge(this.#runs[index], update);
    });
    this.#onChange();
    // A paused run sends no further frame that would make up for a fetch that failed.
    setTimeout(
      () => {
        this.#fetching = false;
        if (!updates || snapshot !== this.#snapshot) this.#catchUp();
      },
      updates ? 120 : RETRY_MS,
    );
  }

  /**
   * @param {RunHistory} run
   * @param {HistoryRows} update
   */
  #merge(run, { edition, start, columns }) {
    if (start > run.columns[0].length) return;
    const rows = columns.length / this.#names.length;
    run.columns = run.columns.map((column, i) =>
      column.slice(0, start).concat(Array.from(columns.subarray(i * rows, (i + 1) * rows))),
    );
    run.edition = edition;
    run.recent = run.recent.slice(-1).filter(([step]) => step > (run.columns[0].at(-1) ?? -1));
  }

  /** @returns {RunHistory} */
  #empty() {
    return { edition: 0, columns: this.#names.map(() => []), recent: [] };
  }
}

/** @param {RunHistory} run */
const lastStep = (run) => run.recent.at(-1)?.[0] ?? run.columns[0].at(-1) ?? -1;
