/** The run and the creature that the page is about, and questions that keep up with them. */

/** @import { Lab } from "../core/lab.js" */
/** @import { RunView } from "../core/types.js" */

export class Focus {
  run = 0;
  /** @type {number | null} */
  creature = null;
  #lab;
  /** @type {(() => void)[]} */
  #listeners = [];
  /** Rises with every edit and restart, after which the same moment has other answers. */
  #edition = 0;

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    lab.onSetup((view) => {
      this.#edition++;
      const run = this.run < view.runs.length ? this.run : 0;
      const exists = (this.creature ?? 0) < view.runs[run].frame.colour.length;
      this.choose(exists ? this.creature : null, run);
    });
  }

  get view() {
    return this.#lab.view?.runs[this.run];
  }

  /** @param {number | null} creature */
  choose(creature, run = this.run) {
    [this.creature, this.run] = [creature, run];
    for (const listener of this.#listeners) listener();
  }

  /** The next or the previous living creature; any, if none lives. @param {1 | -1} direction */
  chooseNext(direction) {
    /** @type {Uint8Array | undefined} */
    const alive = this.view?.frame.alive;
    if (!alive) return;
    let next = this.creature ?? (direction > 0 ? -1 : 0);
    do next = (next + direction + alive.length) % alive.length;
    while (!alive[next] && alive.includes(1));
    this.choose(next);
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Keeps asking a query, one question at a time, whenever the question or its moment changes.
   * @param {string} query
   * @param {number} restMs The least time between questions.
   * @param {(run: RunView) => {request: object, moment: number} | null} pose Null asks nothing.
   * @param {(answer: any) => void} show
   * @returns {() => void} Call it when `pose` would give something else.
   */
  follow(query, restMs, pose, show) {
    let [asked, busy] = ["", false];
    const refresh = async () => {
      const question = this.view && pose(this.view);
      const key = JSON.stringify([question, this.run, this.#edition]);
      if (busy || !question || key === asked) return;
      busy = true;
      const message = { query, arguments: question.request, run: this.run };
      // A question that crosses a restart may be refused; the next frame asks again.
      const answer = await this.#lab.request("ask", message).catch(() => null);
      asked = key;
      if (answer) show(answer);
      setTimeout(() => {
        busy = false;
        refresh();
        if (!answer) asked = "";
      }, restMs);
    };
    this.#lab.onFrame(refresh);
    this.onChange(refresh);
    return refresh;
  }
}
