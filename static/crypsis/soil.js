/** The ground as a picture: patches with ragged edges, strewn with litter. */

import { element } from "../core/dom.js";
import { geneOf, shade } from "./palette.js";
import { KINDS } from "./types.js";

/** @typedef {Pick<import("./types.js").CrypsisFrame, "ground" | "width" | "height">} Map */

const FINEST = 14;
/** How far, in colour genes, the ground's mottling strays from its kind. */
const MOTTLE = 0.03;
const SHADES = 200;
const LITTER_PER_CELL = 0.4;

/** The same number from 0 to 1 for the same two whole numbers. @param {number} a @param {number} b */
function scatter(a, b) {
  let mixed = Math.imul(a, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
  return (Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39) >>> 0) / 2 ** 32;
}

/** Smooth noise from −1 to 1. @param {number} x @param {number} y */
function noise(x, y) {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = x - column;
  const above = scatter(column, row) * (1 - across) + scatter(column + 1, row) * across;
  const below = scatter(column, row + 1) * (1 - across) + scatter(column + 1, row + 1) * across;
  return 2 * (above + (below - above) * (y - row)) - 1;
}

export class Soil {
  #canvas = element("canvas");
  #pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  #pixels = new ImageData(1, 1);
  /** @type {Uint8Array} */
  #drawn = new Uint8Array();
  #votes = new Float32Array(KINDS.length);
  /** Red, green and blue for each of `SHADES` genes. @type {number[][]} */
  #shades = [];

  /**
   * Only the cells that have changed are worked out again.
   * @param {Map} map
   * @param {number} pixelsPerCell
   */
  picture(map, pixelsPerCell) {
    const { ground, width, height } = map;
    const detail = Math.min(2 * Math.ceil(pixelsPerCell / 2), FINEST);
    if (this.#pixels.width < width * detail) this.#begin(width * detail, height * detail);
    const drawn = this.#drawn;
    if (ground === drawn) return this.#canvas;
    this.#drawn = ground;
    /** @type {Set<number>} */
    const stale = new Set();
    for (let cell = 0; cell < ground.length; cell++) {
      if (ground[cell] === drawn[cell]) continue;
      for (const row of [cell - width, cell, cell + width])
        stale
          .add(row - 1)
          .add(row)
          .add(row + 1);
    }
    for (const cell of stale) if (cell in ground) this.#paintCell(map, cell);
    if (stale.size) {
      this.#pen.putImageData(this.#pixels, 0, 0);
      this.#strew(map);
    }
    return this.#canvas;
  }

  /** @param {number} width @param {number} height */
  #begin(width, height) {
    Object.assign(this.#canvas, { width, height });
    this.#pixels = new ImageData(width, height);
    this.#pixels.data.fill(255);
    this.#drawn = new Uint8Array();
    this.#shades = Array.from({ length: SHADES }, (_, index) =>
      (shade(index / SHADES).match(/\d+/g) ?? []).map(Number),
    );
  }

  /** @param {Map} map @param {number} cell */
  #paintCell(map, cell) {
    const { data, width: stride } = this.#pixels;
    const detail = stride / map.width;
    const [left, top] = [(cell % map.width) * detail, Math.floor(cell / map.width) * detail];
    for (let row = top; row < top + detail; row++) {
      for (let column = left; column < left + detail; column++) {
        const x = (column + 0.5) / detail;
        const y = (row + 0.5) / detail;
        const [coarse, fine] = [noise(0.45 * x, 0.45 * y), noise(1.7 * x, 1.7 * y)];
        const kind = this.#kindAt(map, x + 0.4 * fine, y + 0.4 * noise(1.7 * y, 1.7 * x));
        const mottle = 0.5 * coarse + 0.35 * fine + 0.7 * (scatter(column, row) - 0.5);
        const rgb = this.#shades[Math.round((geneOf(kind) + MOTTLE * mottle) * SHADES)];
        const at = 4 * (row * stride + column);
        data[at] = rgb[0];
        data[at + 1] = rgb[1];
        data[at + 2] = rgb[2];
      }
    }
  }

  /**
   * The four nearest cells vote, which rounds off the grid's corners.
   * @param {Map} map @param {number} x @param {number} y
   */
  #kindAt({ ground, width, height }, x, y) {
    const column = Math.min(Math.max(Math.floor(x - 0.5), 0), width - 2);
    const row = Math.min(Math.max(Math.floor(y - 0.5), 0), height - 2);
    const cell = row * width + column;
    const [kind, right, below] = [ground[cell], ground[cell + 1], ground[cell + width]];
    if (kind === right && kind === below && kind === ground[cell + width + 1]) return kind;
    const [across, down, votes] = [x - 0.5 - column, y - 0.5 - row, this.#votes.fill(0)];
    votes[kind] += (1 - across) * (1 - down);
    votes[right] += across * (1 - down);
    votes[below] += (1 - across) * down;
    votes[ground[cell + width + 1]] += across * down;
    return votes.indexOf(Math.max(...votes));
  }

  /** Pebbles and blades, among which a well-coloured creature is one shape more. @param {Map} map */
  #strew({ ground, width, height }) {
    const pen = this.#pen;
    const detail = this.#pixels.width / width;
    pen.setTransform(detail, 0, 0, detail, 0, 0);
    for (let piece = 0; piece < ground.length * LITTER_PER_CELL; piece++) {
      const [x, y] = [scatter(piece, 1) * width, scatter(piece, 2) * height];
      const gene = geneOf(ground[Math.floor(y) * width + Math.floor(x)]);
      const length = 0.3 + 0.8 * scatter(piece, 3) ** 2;
      const breadth = piece % 2 ? 0.7 * length : 0.09;
      const turn = scatter(piece, 4) * Math.PI;
      pen.fillStyle = shade(gene + (piece % 2 ? 2.4 : 5) * MOTTLE * (scatter(piece, 5) - 0.5));
      pen.beginPath();
      pen.ellipse(x, y, length, breadth, turn, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}
