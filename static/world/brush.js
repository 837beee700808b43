/** Paints and erases. A stroke shows as it is drawn, and becomes one edit when it ends. */

import { byId, chosen, fillSlider } from "../core/dom.js";
import { Path } from "./path.js";

/** @import { Cell } from "./path.js" */
/** @import { Actions, Lab } from "./types.js" */

const CREATURES = ["agents", "predators"];
const CREATURE_SPACING = 3;
/** The most that a stroke strays from the pointer, in CSS pixels, so that close work is exact. */
const MOST_SLACK = 20;

export class Brush extends EventTarget {
  /** The cell that it hovers over. @type {Cell | null} */
  tip = null;
  /** @type {Path | null} */
  #path = null;
  /** The run on whose meadow it is. */
  #run = 0;
  #size = byId("brush-size", HTMLInputElement);
  #lab;

  /** @param {Lab} lab */
  constructor(lab) {
    super();
    this.#lab = lab;
    const refresh = () => {
      this.#size.disabled = this.#dropsCreatures;
      fillSlider(this.#size);
      byId("meadows").classList.toggle("brushing", this.isInHand);
      this.#changed();
    };
    for (const id of ["disturbances", "tabs"]) byId(id).addEventListener("input", refresh);
    lab.onOpen(refresh);
  }

  get isInHand() {
    return this.#lab.owner && chosen("tab") === "disturb" && chosen("tool") !== "move";
  }

  /** The cells on which the stroke so far will set the brush down. */
  get stroke() {
    const spacing = this.#dropsCreatures ? CREATURE_SPACING : 1;
    return this.#path?.cells.filter((_, index) => index % spacing === 0) ?? [];
  }

  get isDrawing() {
    return this.#path !== null;
  }

  get erases() {
    return chosen("tool") === "erase";
  }

  get radius() {
    return this.#dropsCreatures ? 0 : this.#size.valueAsNumber;
  }

  /** Creatures come one at a time: a solid block of them could not move. */
  get #dropsCreatures() {
    return !this.erases && CREATURES.includes(chosen("thing"));
  }

  /** Whether a stroke would change this run's meadow. @param {number} run */
  reaches(run) {
    return run === this.#run || !(this.#endedEarlier(run) || this.#endedEarlier(this.#run));
  }

  /** Such a meadow shows an earlier tick than the others, so it is painted alone. @param {number} run */
  #endedEarlier(run) {
    const { snapshot } = this.#lab;
    return Boolean(snapshot?.runs[run]?.stopped && snapshot.runs[run].step < snapshot.step);
  }

  /** @param {Cell | null} cell */
  hover(cell, run = this.#run) {
    this.#run = run;
    this.tip = cell;
    this.#changed();
  }

  /** Starts a stroke, or leads it on in a straight line. @param {Cell} cell @param {number} run @param {number} scale */
  drawTo(cell, run, scale) {
    this.#run = run;
    // A wide brush hides a rougher line.
    const slack = Math.max(0.5, Math.min(1 + this.radius / 4, MOST_SLACK / scale));
    this.#path ??= new Path(cell, slack);
    while (!this.#path.leadTo(cell)) {
      this.#send(this.#path);
      this.#path = new Path(this.#path.end, slack);
    }
    this.hover(cell);
  }

  finish() {
    if (this.#path) this.#send(this.#path);
    this.cancel();
  }

  cancel() {
    this.#path = null;
    this.#changed();
  }

  /** @param {Path} path */
  #send({ text }) {
    const only = this.#endedEarlier(this.#run) ? this.#run : undefined;
    const action = /** @type {keyof Actions} */ (`${chosen("tool")}_${chosen("thing")}`);
    this.#lab.act(action, { radius: this.radius, path: text }, only);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
