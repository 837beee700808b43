/** What all parts of the page look at: one run's network and patterns, and what is picked out. */

import { keepFresh } from "../core/fresh.js";
import { Network } from "./network.js";
import { MAX_WEIGHT, ROUNDING } from "./types.js";

/** @import { Only } from "../core/fresh.js" */
/** @import { Values } from "../core/types.js" */
/** @import { Lab, Outline, PatternRow, Queries, RunSnapshot, Snapshot, Unit, Update } from "./types.js" */
/** @typedef {Omit<PatternRow, "inputs" | "targets"> & Record<"inputs" | "targets", ArrayLike<number>>} Pattern
 * Row −1 is the visitor's own drawing, which has no targets. */
/**
 * @typedef {object} Scene One moment, with any weights that are being dragged.
 * @property {RunSnapshot} run
 * @property {Outline} outline
 * @property {Network} network
 * @property {Unit} unit The one whose arithmetic is shown.
 * @property {Pattern} pattern The one that is fed to the network.
 * @property {Update | null} update The last one, if that is what to show.
 * @property {string} settings Changes when the controls should show the parameters afresh.
 * @property {string} shape Changes with the patterns or the sizes of the layers.
 */

const WATCHABLE_PATTERNS_A_SECOND = 10;

export class PageState {
  /** @type {Scene | null} */
  scene = null;
  /** Which of the runs side by side is on the stage. */
  shown = 0;
  /** A unit under the pointer. @type {Unit | null} */
  hovered = null;
  /** @type {Outline | null} */
  #outline = null;
  /** @type {Unit | null} */
  #unit = null;
  /** @type {{pattern: Pattern, clock: number} | null} */
  #picked = null;
  /** @type {Update | null} */
  #update = null;
  /** @type {Map<number, number>} */
  #draft = new Map();
  #setups = 0;
  /** @type {((scene: Scene, reshaped: boolean) => void)[]} */
  #listeners = [];
  /** @type {(() => void)[]} */
  #followers = [];

  /** @param {Lab} lab */
  constructor(lab) {
    this.lab = lab;
    lab.onSetup((snapshot) => {
      this.#setups++;
      this.#update = null;
      this.shown = Math.min(this.shown, snapshot.runs.length - 1);
    });
    lab.onFrame(() => this.refresh());
    lab.onOpen(() => this.refresh());
    this.follow({
      query: "outline",
      request: () => (this.#outline?.edition === this.run?.frame.edition ? null : {}),
      take: (outline) => {
        this.#outline = outline;
        this.refresh();
      },
    });
    this.follow({
      query: "last_update",
      request: () => (this.#explaining && this.scene?.unit) || null,
      take: (update) => {
        this.#update = update.pattern ? update : null;
        this.refresh();
      },
    });
  }

  get run() {
    return this.lab.snapshot?.runs[this.shown];
  }

  /** Whether the scene is of the run on the stage, and not still of the one before. */
  get isReady() {
    return this.run !== undefined && this.scene?.shape === shapeOf(this.run);
  }

  get picked() {
    return this.#picked;
  }

  /** @returns {Values} */
  get defaults() {
    const declared = Object.entries(this.lab.model.parameters);
    return Object.fromEntries(declared.map(([name, each]) => [name, each.default]));
  }

  /** @param {(scene: Scene, reshaped: boolean) => void} listener */
  onScene(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Keeps a query's answer true of the run on the stage.
   * @template {keyof Queries} Name
   * @template {Only<Request, Queries[Name]["request"]>} Request
   * @param {object} following
   * @param {Name} following.query
   * @param {() => Request | null} following.request Null while no answer is needed.
   * @param {(answer: Queries[Name]["answer"], request: Request) => void} following.take
   * @param {Element[]} [following.marks]
   * @param {number} [following.restMs]
   */
  follow({ query, request, take, ...options }) {
    const question = () => {
      const run = this.run;
      if (!run) return null;
      // Until the outline has come, requests would be worded for the last network.
      const wanted = (query === "outline" || this.scene?.shape === shapeOf(run)) && request();
      if (!wanted) return null;
      return { query, request: wanted, run: this.shown, shape: shapeOf(run), moment: run.clock };
    };
    this.#followers.push(
      keepFresh(this.lab, {
        question,
        show: (answer, asked) => take(answer, /** @type {Request} */ (asked.request)),
        ...options,
      }),
    );
  }

  refresh() {
    const [run, outline] = [this.run, this.#outline];
    if (run && outline && outline.edition === run.frame.edition) this.#compose(run, outline);
    for (const check of this.#followers) check();
  }

  /**
   * @param {RunSnapshot} run
   * @param {Outline} outline
   */
  #compose(run, outline) {
    const shape = shapeOf(run);
    const reshaped = shape !== this.scene?.shape;
    if (reshaped) {
      this.#unit = this.#picked = this.#update = this.hovered = null;
      this.#draft.clear();
    }
    const weights = Float64Array.from(run.frame.weights);
    for (const [number, value] of this.#draft) weights[number] = value;
    const tie = this.#draft.size ? ROUNDING : run.frame.tie;
    const network = new Network(run.frame.sizes, weights, run.parameters, tie);
    const unit = this.#unit ?? { layer: network.last, unit: 0 };
    if (!this.#explaining) this.#update = null;
    const update = this.#update;
    const pattern = update?.pattern ?? this.#picked?.pattern ?? showpiece(outline);
    this.scene = {
      run,
      outline,
      network,
      unit,
      pattern,
      update,
      shape,
      settings: `${this.#setups} ${this.shown}`,
    };
    for (const listener of this.#listeners) listener(this.scene, reshaped);
  }

  /** Whether the last update is worth writing out: there is one, and time to read it. */
  get #explaining() {
    const [snapshot, run] = [this.lab.snapshot, this.run];
    if (!snapshot || !run || run.frame.pattern === null || this.#draft.size) return false;
    const pace = (snapshot.speed ?? Infinity) * snapshot.setup.ticksPerStep;
    const watchable = !snapshot.playing || pace <= WATCHABLE_PATTERNS_A_SECOND;
    return watchable && this.#picked?.clock !== run.clock;
  }

  /** @param {Unit} unit */
  selectUnit({ layer, unit }) {
    if (layer !== this.scene?.unit.layer || unit !== this.scene.unit.unit) this.#update = null;
    this.#unit = { layer, unit };
    this.refresh();
  }

  /** @param {Pattern | null} pattern @param {number} clock When it was picked. */
  selectPattern(pattern, clock = this.run?.clock ?? 0) {
    this.#picked = pattern && { pattern, clock };
    this.refresh();
  }

  /**
   * Shows other weights on this page alone, until `commit`.
   * @param {[number, number][]} pairs
   */
  drag(pairs, places = 3) {
    if (!this.#draft.size) this.lab.command("pause");
    for (const [number, value] of pairs) {
      const rounded = Number(value.toFixed(places));
      this.#draft.set(number, Math.min(Math.max(rounded, -MAX_WEIGHT), MAX_WEIGHT));
    }
    this.refresh();
  }

  async commit() {
    const [weights, setup] = [[...this.#draft], this.lab.snapshot?.setup];
    if (!weights.length) return false;
    const done = await this.lab.act("set_weights", { weights, decimal: true }, this.shown);
    // The answer can overtake the frame that shows the edit. An idle edit brings no such frame.
    const single = Math.fround;
    const shows = () =>
      weights.every(
        ([n, value]) => single(this.run?.frame.weights[n] ?? Number.NaN) === single(value),
      );
    if (done) await this.lab.when((snapshot) => snapshot.setup !== setup || shows());
    for (const [number, value] of weights) {
      if (this.#draft.get(number) === value) this.#draft.delete(number);
    }
    this.refresh();
    return done;
  }

  /**
   * Sets parameters: at once if they are live, and else by a restart. Where the runs side by side
   * differ, only one changes: that on the stage, unless another is named.
   * @param {Values} changes
   */
  async set(changes, { restart = false, run: chosen = this.shown } = {}) {
    const { parameters } = /** @type {Snapshot} */ (this.lab.snapshot).setup;
    const names = Object.keys(changes);
    const alone = names.some((name) => new Set(parameters.map((run) => run[name])).size > 1);
    const live = !restart && names.every((name) => this.lab.model.parameters[name].live);
    // Weights that were worked out by hand fit no other task or network.
    const changed = parameters.map((values, run) =>
      alone && run !== chosen ? values : { ...values, start: "random", ...changes },
    );
    // Only the shapes have codings to compare.
    const behaviour = (/** @type {Values} */ run) =>
      JSON.stringify({ ...run, coding: run.task === "shapes" && run.coding });
    const runs = [...new Map(changed.map((run) => [behaviour(run), run])).values()];
    const only = alone ? chosen : undefined;
    const done = await (live ? this.lab.change(changes, only) : this.lab.restart({ runs }));
    if (!done) {
      this.#setups++;
      this.refresh();
    }
    return done;
  }
}

/** @param {RunSnapshot} run */
const shapeOf = ({ frame }) => `${frame.edition} ${frame.sizes}`;

/** The first pattern with the most inputs on, since zeros make dull arithmetic. @param {Outline} outline */
function showpiece({ sample, bits, side }) {
  const everyInputOn = (/** @type {Pattern} */ p) => Array.from(p.inputs).every(Boolean);
  return (bits && !side && sample.find(everyInputOn)) || sample[0];
}
