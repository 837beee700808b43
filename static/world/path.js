/**
 * A brush stroke as a few straight moves, so that a link holds many strokes. The page shows these
 * moves while they are drawn, and `sim/world/strokes.py` reads their text.
 */

import { DIGITS, MOST_MOVES } from "./types.js";

/** @typedef {[x: number, y: number]} Cell */

const LONGEST_MOVE = 31;

export class Path {
  /** Only the last can still change. @type {Cell[]} */
  #corners;
  /** The cells that the pointer has crossed, and that the last move stands for. @type {Cell[]} */
  #crossed = [];
  #slack;

  /** @param {Cell} start @param {number} slack How many cells it may stray from the pointer. */
  constructor(start, slack) {
    this.#corners = [start];
    this.#slack = slack;
  }

  get end() {
    return this.#corners[this.#corners.length - 1];
  }

  /** Every cell on the way, in order. */
  get cells() {
    const [start, ...others] = this.#corners;
    return [start, ...others.flatMap((corner, index) => line(this.#corners[index], corner))];
  }

  get text() {
    const [start, ...others] = this.#corners;
    const numbers = [
      ...start.flatMap((at) => [(at + 32) >> 6, ((at + 32) & 63) - 32]),
      ...others.flatMap((corner, index) => offset(this.#corners[index], corner)),
    ];
    return numbers.map((number) => DIGITS[number + 32]).join("");
  }

  /** @param {Cell} target @returns {boolean} False if it was full before it got there. */
  leadTo(target) {
    for (const cell of line(this.end, target)) {
      if (this.#canStretchTo(cell)) this.#corners.pop();
      else if (this.#corners.length > MOST_MOVES) return false;
      else this.#crossed = [];
      this.#corners.push(cell);
      this.#crossed.push(cell);
    }
    return true;
  }

  /** @param {Cell} cell */
  #canStretchTo(cell) {
    const from = this.#corners.at(-2);
    if (!from) return false;
    const move = offset(from, cell);
    if (Math.max(...move.map(Math.abs)) > LONGEST_MOVE) return false;
    return this.#crossed.every((one) => distanceFrom(move, offset(from, one)) <= this.#slack);
  }
}

/** @type {(from: Cell, to: Cell) => Cell} */
const offset = (from, to) => [to[0] - from[0], to[1] - from[1]];

/** The cells after `from`, up to `to`. @param {Cell} from @param {Cell} to @returns {Cell[]} */
function line(from, to) {
  const [right, down] = offset(from, to);
  const length = Math.max(Math.abs(right), Math.abs(down));
  return Array.from({ length }, (_, index) => [
    from[0] + Math.round((right * (index + 1)) / length),
    from[1] + Math.round((down * (index + 1)) / length),
  ]);
}

/** Both are counted from the start of the move. @param {Cell} move @param {Cell} place */
function distanceFrom([right, down], [x, y]) {
  const along = Math.max(0, Math.min(1, (x * right + y * down) / (right ** 2 + down ** 2 || 1)));
  return Math.hypot(x - along * right, y - along * down);
}
