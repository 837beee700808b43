/** Which part of the meadow is in view. */

import { toHundredths } from "../core/page-view.js";

/** @import { Viewpoint } from "./types.js" */

const CLOSEST = 72;
/** On arrival: wide enough to hold some creatures, close enough to make them out. */
const FIRST_VIEW = { cellsAcross: 64, leastScale: 9.5 };
const WALL = 1.5;
/** Cells beyond the wall, from where no brush reaches in. */
const FARTHEST_OUT = 16;
export const ZOOM_STEP = 1.4;

export class Camera {
  /** CSS pixels a cell; 0 until a canvas has been fitted. */
  scale = 0;
  width = 0;
  height = 0;
  #startsFar = false;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {number} size Of the meadow. */
  constructor(size) {
    this.size = size;
    // The middle of the view, in cells.
    this.x = size / 2;
    this.y = size / 2;
    /** Where it was last put. Keeping up with an agent leaves this alone. @type {Viewpoint} */
    this.place = { x: this.x, y: this.y, span: null };
  }

  /** Takes the scale of a first view at the next fit. @param {boolean} isFar */
  startAgain(isFar) {
    this.#startsFar = isFar;
    this.goTo({ x: toHundredths(this.x), y: toHundredths(this.y), span: null });
  }

  /** @param {Viewpoint} place */
  goTo(place) {
    Object.assign(this, { place, x: place.x, y: place.y, scale: 0 });
    if (place.span && this.width) this.fit(this.width, this.height);
    this.#changed();
  }

  #changed() {
    for (const listener of this.#listeners) listener();
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  get left() {
    return this.x - this.width / 2 / this.scale;
  }

  get top() {
    return this.y - this.height / 2 / this.scale;
  }

  get farthest() {
    return Math.min(this.width, this.height) / (this.size + 2 * WALL);
  }

  /** @param {number} width @param {number} height Of the canvas, in CSS pixels. */
  fit(width, height) {
    if (!this.scale && !this.#startsFar) {
      this.scale = Math.max(width / FIRST_VIEW.cellsAcross, FIRST_VIEW.leastScale);
    }
    const showedAll = this.scale <= this.farthest;
    Object.assign(this, { width, height });
    const { span } = this.place;
    if (span) this.scale = Math.min(CLOSEST, Math.min(width, height) / span);
    else if (showedAll) this.scale = 0;
    this.scale = Math.max(this.scale, this.farthest);
    this.#keepInside();
  }

  /** @param {number} right @param {number} down In CSS pixels. */
  pan(right, down) {
    if (!this.scale) return;
    this.x += right / this.scale;
    this.y += down / this.scale;
    this.#keepInside();
    const across = Math.min(this.width, this.height) / this.scale;
    const [x, y, span] = [this.x, this.y, across].map(toHundredths);
    this.place = { x, y, span };
    this.#changed();
  }

  /** What lies at (x, y) of the canvas stays there. @param {number} factor */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    if (!this.scale) return;
    const scale = Math.max(this.farthest, Math.min(CLOSEST, this.scale * factor));
    const shift = scale / this.scale - 1;
    this.scale = scale;
    this.pan((x - this.width / 2) * shift, (y - this.height / 2) * shift);
  }

  /** At a place on the canvas. It may lie beyond the wall. @type {(x: number, y: number) => [number, number]} */
  cellAt(x, y) {
    const [column, row] = [this.left + x / this.scale, this.top + y / this.scale].map((at) =>
      Math.max(-FARTHEST_OUT, Math.min(this.size + FARTHEST_OUT, Math.floor(at))),
    );
    return [column, row];
  }

  /** Whether it is inside the wall. @param {[number, number]} cell */
  holds(cell) {
    return cell.every((at) => at >= 0 && at < this.size);
  }

  /** @param {number[]} place In cells. */
  centreOn([x, y]) {
    this.pan((x - this.x) * this.scale, (y - this.y) * this.scale);
  }

  /** The nearest cell inside the wall. @type {(x: number, y: number) => [number, number]} */
  inside(x, y) {
    const [column, row] = [x, y].map((at) => Math.max(0, Math.min(this.size - 1, Math.floor(at))));
    return [column, row];
  }

  /** @param {[number, number]} cell */
  shows([x, y]) {
    const [across, down] = [Math.abs(x + 0.5 - this.x), Math.abs(y + 0.5 - this.y)];
    return (2 * across + 1) * this.scale < this.width && (2 * down + 1) * this.scale < this.height;
  }

  /** Goes a share of the way to a place, given in cells. @param {number} x @param {number} y @param {number} share */
  approach(x, y, share) {
    const [fromX, fromY] = [this.x, this.y];
    [this.x, this.y] = [fromX + (x - fromX) * share, fromY + (y - fromY) * share];
    this.#keepInside();
    if (Math.hypot(this.x - fromX, this.y - fromY) * this.scale > 0.2) this.#changed();
    else [this.x, this.y] = [fromX, fromY];
  }

  showAll() {
    this.zoom(0);
  }

  #keepInside() {
    /** @param {number} middle @param {number} pixels */
    const inside = (middle, pixels) => {
      const edge = Math.min(pixels / 2 / this.scale - WALL, this.size / 2);
      return Math.max(edge, Math.min(this.size - edge, middle));
    };
    [this.x, this.y] = [inside(this.x, this.width), inside(this.y, this.height)];
  }
}
