/** The last generation in order of merit, each above its genome, and the children of the best. */

import { ink, label, stroke } from "../core/drawing.js";
import { decimal } from "../core/format.js";
import { shade, weightShade } from "./palette.js";

/** @import { Sheet } from "../core/surface.js" */
/** @import { Pen } from "../core/drawing.js" */
/** @import { Family } from "./types.js" */
/** @typedef {{x: number, y: number}} Spot */
/** @typedef {{width: number, height: number}} Size */

const CHILD_HEIGHT = 14;

/** The room for the names of rows, at the left. @param {number} width */
export const marginOf = (width) => (width < 560 ? 62 : 112);

export class Ranking {
  /** @param {Family} family */
  constructor(family) {
    this.family = family;
    /** Each elder's place, from 0. @type {number[]} */
    this.places = [];
    for (const [place, elder] of family.ranking.entries()) this.places[elder] = place;
    /** Siblings together, those of the best parent first. */
    this.children = [...family.parents.keys()].sort(
      (one, other) => this.places[family.parents[one]] - this.places[family.parents[other]],
    );
  }

  /** @param {number} width @param {number} height */
  #layout(width, height) {
    const [left, childrenY] = [marginOf(width), height - CHILD_HEIGHT - 3];
    const column = (width - left - 2) / this.children.length;
    const x = (/** @type {number} */ place) => left + place * column;
    return { left, column, x, barsY: 0.33 * childrenY, genomesY: 0.7 * childrenY, childrenY };
  }

  /** @param {Spot} point @param {Size} size */
  #columnAt(point, { width, height }) {
    const { left, column, genomesY } = this.#layout(width, height);
    return { place: Math.floor((point.x - left) / column), amongChildren: point.y > genomesY };
  }

  /** @param {number} place */
  #childrenOf(place) {
    const { ranking, parents, mates } = this.family;
    return this.children.filter((child) => [parents[child], mates[child]].includes(ranking[place]));
  }

  /** The child at a point, or the first child of the elder there.
   * @param {Spot} point @param {Size} size @returns {number | undefined} */
  childAt(point, size) {
    const { place, amongChildren } = this.#columnAt(point, size);
    return amongChildren ? this.children[place] : this.#childrenOf(place)[0];
  }

  /** The figures of whoever is at a point. @param {Spot} point @param {Size} size */
  readingAt(point, size) {
    const { place, amongChildren } = this.#columnAt(point, size);
    const { elders, ranking, colours } = this.family;
    const [elder, child] = [ranking[place], this.children[place]];
    if (elder === undefined) return "";
    if (amongChildren) return `Child ${child}: colour ${decimal(colours[child])}`;
    const [eaten, young] = [elders.eaten[elder], this.#childrenOf(place).length];
    const facts = [
      `${eaten} ${eaten === 1 ? "berry" : "berries"}`,
      elders.alive[elder] ? "survived" : `taken at tick ${elders.age[elder]}`,
      `colour ${decimal(elders.colour[elder])}`,
      `${young} ${young === 1 ? "child" : "children"}`,
    ];
    return `Rank ${place + 1}: ${facts.join(", ")}`;
  }

  /** @param {Sheet} sheet */
  draw({ context: pen, width, height }) {
    const { elders, ranking, breeders, bySurvival, colours, child, parent, mate } = this.family;
    const { left, column, x, barsY, genomesY, childrenY } = this.#layout(width, height);
    const merit = bySurvival ? elders.age : elders.eaten;
    const [most, bar] = [Math.max(...merit, 1), column - Math.min(1.5, column / 6)];
    const genes = elders.weights.length / ranking.length;
    const gene = (genomesY - barsY - 16) / genes;

    pen.fillStyle = ink("accent-soft");
    pen.fillRect(left - 1, 0, breeders * column + 0.5, genomesY + 2);
    ranking.forEach((elder, place) => {
      const tall = ((barsY - 16) * merit[elder]) / most;
      pen.globalAlpha = elders.alive[elder] ? 1 : 0.35;
      pen.fillStyle = ink("muted");
      pen.fillRect(x(place), barsY - tall - 1, bar, tall + 1);
      pen.globalAlpha = 1;
      pen.fillStyle = shade(elders.colour[elder]);
      pen.fillRect(x(place), barsY + 3, bar, 11);
      for (let row = 0; row < genes; row++) {
        pen.fillStyle = weightShade(elders.weights[elder * genes + row]);
        pen.fillRect(x(place), barsY + 16 + row * gene, bar, gene + 0.3);
      }
    });
    this.children.forEach((number, place) => {
      pen.fillStyle = shade(colours[number]);
      pen.fillRect(x(place), childrenY, bar, CHILD_HEIGHT);
    });

    /** @param {number} elder @param {number} place */
    const descent = (elder, place) => {
      const [from, to] = [x(this.places[elder]) + bar / 2, x(place) + bar / 2];
      const middle = (genomesY + childrenY) / 2;
      return new Path2D(
        `M${from} ${genomesY + 2}C${from} ${middle} ${to} ${middle} ${to} ${childrenY}`,
      );
    };
    Object.assign(pen, { strokeStyle: ink("muted"), lineWidth: 0.7, globalAlpha: 0.45 });
    for (const [place, number] of this.children.entries()) {
      pen.stroke(descent(this.family.parents[number], place));
    }
    Object.assign(pen, { strokeStyle: ink("accent"), lineWidth: 2, globalAlpha: 1 });
    const chosen = this.children.indexOf(child.number);
    pen.strokeRect(x(chosen) - 1, childrenY - 1, bar + 2, CHILD_HEIGHT + 2);
    for (const elder of [parent, mate]) {
      if (!elder) continue;
      pen.stroke(descent(elder.number, chosen));
      pen.strokeRect(x(this.places[elder.number]) - 1, barsY + 2, bar + 2, genomesY - barsY - 1);
    }

    const cut = x(breeders) - 0.5;
    stroke(pen, `M${cut} 0V${genomesY + 2}`, ink("accent"), 1);
    const tight = cut - left < 70;
    label(pen, tight ? "← may breed" : "may breed", [cut + (tight ? 5 : -5), 8], {
      align: tight ? "left" : "right",
      colour: "accent",
      size: 11,
      weight: 600,
    });
    const name = bySurvival ? "Ticks lived" : "Berries";
    nameRows(pen, left, [
      [String(most), 16],
      [name, (barsY + 22) / 2],
      ["Colour", barsY + 9],
      ["Weights", (barsY + 16 + genomesY) / 2],
      ["Children", childrenY + CHILD_HEIGHT / 2],
    ]);
  }
}

/** @param {Pen} pen @param {number} margin @param {[string, number][]} rows Names and heights. */
export function nameRows(pen, margin, rows) {
  for (const [name, y] of rows) label(pen, name, [margin - 7, y], { align: "right", size: 11 });
}
