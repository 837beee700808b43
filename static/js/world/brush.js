/** Paints and erases. A stroke shows as it is drawn, and becomes one edit when it ends. */

import { byId, chosen, fillSlider } from "../core/dom.js";

/** @import { Lab } from "../core/lab.js" */
/** @typedef {[x: number, y: number]} Cell */

const MOST_POINTS = 200;
const CREATURES = ["agents", "predators"];
const CREATURE_SPACING = 3;

export class Brush extends EventTarget {
  /** The cell that it hovers over. @type {Cell | null} */
  tip = null;
  /** @type {Cell[]} */
  stroke = [];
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

  /** @param {Cell | null} cell */
  hover(cell) {
    this.tip = cell;
    this.#changed();
  }

  /** Starts a stroke, or leads it on in a straight line. @param {Cell} cell */
  drawTo(cell) {
    if (!this.stroke.length) this.stroke.push(cell);
    const [x, y] = this.stroke[this.stroke.length - 1];
    const spacing = this.#dropsCreatures ? CREATURE_SPACING : Math.max(1, this.radius >> 1);
    const length = Math.max(Math.abs(cell[0] - x), Math.abs(cell[1] - y));
    for (let along = spacing; along <= length; along += spacing) {
      if (this.stroke.length === MOST_POINTS) this.finish();
      const share = along / length;
      this.stroke.push([
        Math.round(x + (cell[0] - x) * share),
        Math.round(y + (cell[1] - y) * share),
      ]);
    }
    this.hover(cell);
  }

  finish() {
    const request = { thing: chosen("thing"), points: this.stroke, radius: this.radius };
    if (this.stroke.length) this.#lab.act(chosen("tool"), request);
    this.cancel();
  }

  cancel() {
    this.stroke = [];
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
