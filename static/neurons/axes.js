/** A square plot on a canvas, with titled axes. */

import { label, rounded, stroke } from "./drawing.js";

/** @import { Point } from "./dragging.js" */
/**
 * @typedef {object} Axis
 * @property {string} title
 * @property {number} low
 * @property {number} high
 * @property {[value: number, text: string][]} ticks
 */

const MARGIN = { left: 42, right: 6, top: 4, bottom: 32 };
const [TITLE_WIDTH, DIGIT_WIDTH] = [18, 6.5];

export class Axes {
  /**
   * @param {{width: number, height: number}} sheet
   * @param {Axis} across
   * @param {Axis} up
   */
  constructor({ width, height }, across, up) {
    const longest = Math.max(...up.ticks.map(([, text]) => text.length));
    this.margin = Math.max(MARGIN.left, TITLE_WIDTH + DIGIT_WIDTH * longest);
    const room = [width - this.margin - MARGIN.right, height - MARGIN.top - MARGIN.bottom];
    this.size = Math.max(Math.min(...room), 1);
    this.left = this.margin + (room[0] - this.size) / 2;
    this.top = MARGIN.top + (room[1] - this.size) / 2;
    this.centre = { x: this.left + this.size / 2, y: this.top + this.size / 2 };
    this.outline = rounded(this.centre, this.size, this.size, 6);
    this.across = across;
    this.up = up;
  }

  /** From values to the canvas. @param {Point} value */
  place({ x, y }) {
    const { across, up } = this;
    return this.at(
      (x - across.low) / (across.high - across.low),
      (y - up.low) / (up.high - up.low),
    );
  }

  /** By shares of the width and the height. @type {(across: number, up: number) => Point} */
  at(across, up) {
    return { x: this.left + this.size * across, y: this.top + this.size * (1 - up) };
  }

  /** From the canvas to values. @param {Point} point */
  read({ x, y }) {
    const { across, up, size } = this;
    return {
      x: across.low + ((across.high - across.low) * (x - this.left)) / size,
      y: up.high - ((up.high - up.low) * (y - this.top)) / size,
    };
  }

  /** @param {Point} point */
  contains({ x, y }) {
    return Math.max(Math.abs(x - this.centre.x), Math.abs(y - this.centre.y)) <= this.size / 2;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {() => void} drawInside
   */
  draw(context, drawInside) {
    context.save();
    context.clip(this.outline);
    drawInside();
    context.restore();
    stroke(context, this.outline, "--line", 1);
    const [bottom, title] = [this.top + this.size, { weight: 600, colour: "ink", room: this.size }];
    for (const [x, text] of this.across.ticks) {
      label(context, text, { x: this.place({ x, y: 0 }).x, y: bottom + 10 });
    }
    for (const [y, text] of this.up.ticks) {
      label(context, text, { x: this.left - 4, y: this.place({ x: 0, y }).y }, { align: "right" });
    }
    label(context, this.across.title, { x: this.centre.x, y: bottom + 24 }, title);
    context.save();
    context.translate(this.left - this.margin + 7, this.centre.y);
    if (this.up.title.length > 1) context.rotate(-Math.PI / 2);
    label(context, this.up.title, { x: 0, y: 0 }, title);
    context.restore();
  }
}
