/** The layout of a genome, as `server/sim/crypsis/creatures.py` has it, and a row of its genes. */

import { ink } from "../core/drawing.js";
import { shade, weightShade } from "./palette.js";
import { EYES, MOTORS, RECEPTORS } from "./types.js";

/** @import { Pen } from "../core/drawing.js" */
/** @import { Genome } from "./types.js" */

export const SENSES = [
  ...EYES.flatMap((eye) => RECEPTORS.map((receptor) => `${receptor} ground ${eye}`)),
  "food ahead",
  "food right",
];
/** A hidden unit's weights. */
export const COLUMNS = [
  ...SENSES.map((sense) => `from ${sense}`),
  "bias",
  ...MOTORS.map((motor) => `to ${motor}`),
];

/** The weights, and lastly the colour. @param {Genome} genome */
export const genesOf = ({ weights, colour }) => [...weights, colour];

/**
 * Lets a pointer pick out a gene, and the arrow keys, Home and End too.
 * @param {HTMLCanvasElement} canvas
 * @param {(event: MouseEvent) => number} geneUnder Negative if there is none.
 * @param {(move: (gene: number) => number) => void} mark It has to keep the result in range.
 */
export function pickGenes(canvas, geneUnder, mark) {
  /** @type {Record<string, (gene: number) => number>} */
  const moves = {
    ArrowLeft: (gene) => Math.max(gene - 1, 0),
    ArrowRight: (gene) => gene + 1,
    Home: () => 0,
    End: () => Infinity,
  };
  canvas.onpointermove = canvas.onpointerdown = (event) => {
    const gene = geneUnder(event);
    if (gene >= 0) mark(() => gene);
  };
  canvas.onkeydown = (event) => {
    if (!moves[event.key]) return;
    event.preventDefault();
    mark(moves[event.key]);
  };
}

/** Where genes stand in a row: a gap after each hidden unit, and a wide place for the colour. */
export class Strip {
  /** @param {number} left @param {number} width @param {number} weights How many there are. */
  constructor(left, width, weights) {
    this.weights = weights;
    const colourWidth = Math.min(44, width / 8);
    const gap = Math.min(8, width / 60);
    const cell = (width - colourWidth - (gap * weights) / COLUMNS.length) / weights;
    /** The left edge and the width of each gene. */
    this.places = Array.from({ length: weights + 1 }, (_, gene) => [
      left + gene * cell + gap * Math.floor(gene / COLUMNS.length),
      gene < weights ? cell - Math.min(1, cell / 8) : colourWidth,
    ]);
  }

  /** @param {number} x */
  geneAt(x) {
    return this.places.findLastIndex(([left]) => left <= x);
  }

  /** @param {number} gene */
  name(gene) {
    if (gene === this.weights) return "Colour";
    return `Unit ${Math.floor(gene / COLUMNS.length) + 1}, ${COLUMNS[gene % COLUMNS.length]}`;
  }

  /**
   * @param {Pen} pen @param {number[]} genes @param {number} top @param {number} height
   * @param {(gene: number) => boolean} [counts] Genes that do not are drawn faintly.
   */
  draw(pen, genes, top, height, counts = () => true) {
    for (const [gene, [left, width]] of this.places.entries()) {
      pen.globalAlpha = counts(gene) ? 1 : 0.15;
      pen.fillStyle = (gene < this.weights ? weightShade : shade)(genes[gene]);
      pen.beginPath();
      pen.roundRect(left, top, width, height, 2);
      pen.fill();
    }
    pen.globalAlpha = 1;
  }

  /** @param {Pen} pen @param {number} gene @param {number} top @param {number} height */
  outline(pen, gene, top, height) {
    const [left, width] = this.places[gene];
    Object.assign(pen, { strokeStyle: ink("ink"), lineWidth: 1.2 });
    pen.strokeRect(left - 0.5, top - 1.5, width + 1, height + 3);
  }
}
