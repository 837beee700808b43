/** How one child's genome was made: its parents' genes, plus the mutations. */

import { ink, label } from "../core/drawing.js";
import { decimal, signed } from "../core/format.js";
import { COLUMNS, genesOf, Strip } from "./genome.js";
import { weightShade } from "./palette.js";
import { marginOf, nameRows } from "./ranking.js";

/** @import { Sheet } from "../core/surface.js" */
/** @import { Family, Genome } from "./types.js" */

const HEADER = 16;

export class Inheritance {
  /** @param {Family} family @param {Genome} parent */
  constructor(family, parent) {
    this.family = family;
    this.parent = genesOf(parent);
    this.mate = family.mate && genesOf(family.mate);
    this.child = genesOf(family.child);
    this.inherited = this.parent.map((own, gene) =>
      this.mate && this.#isMates(gene) ? this.mate[gene] : own,
    );
    this.changes = this.child.map((value, gene) => value - this.inherited[gene]);
  }

  /** @param {number} gene */
  #isMates(gene) {
    return Boolean(this.family.fromMate[Math.floor(gene / COLUMNS.length)]);
  }

  /** @param {number} width */
  strip(width) {
    return new Strip(marginOf(width), width - marginOf(width) - 2, this.child.length - 1);
  }

  /** The gene that changed most. */
  get mostChanged() {
    const sizes = this.changes.map(Math.abs);
    return sizes.indexOf(Math.max(...sizes));
  }

  /** One gene's story, as a sum. @param {number} gene */
  sum(gene) {
    // Rounded first, so that the sum adds up as it is written.
    const [before, after] = [this.inherited, this.child].map((row) => Number(row[gene].toFixed(2)));
    if (!this.changes[gene]) return `${decimal(before)}, unchanged`;
    return `${decimal(before)} ${signed(after - before).replace(/^./, "$& ")} = ${decimal(after)}`;
  }

  /** @param {Sheet} sheet @param {number} marked The gene to outline. */
  draw({ context: pen, width, height }, marked) {
    const [strip, margin] = [this.strip(width), marginOf(width)];
    const change = this.family.shuffled ? "Change" : "Mutation";
    const names = ["Parent", ...(this.mate ? ["Mate", "Crossed"] : []), change, "Child"];
    const pitch = Math.min((height - HEADER - 2) / names.length, 30);
    const [tall, top] = [
      pitch - 4,
      (/** @type {string} */ row) => HEADER + names.indexOf(row) * pitch,
    ];
    nameRows(
      pen,
      margin,
      names.map((name) => [name, top(name) + tall / 2]),
    );

    strip.draw(pen, this.parent, top("Parent"), tall, (gene) => !this.#isMates(gene));
    if (this.mate) {
      strip.draw(pen, this.mate, top("Mate"), tall, (gene) => this.#isMates(gene));
      strip.draw(pen, this.inherited, top("Crossed"), tall);
    }
    strip.draw(pen, this.child, top("Child"), tall);
    strip.places.forEach(([left, wide], gene) => {
      const [amount, isColour] = [this.changes[gene], gene === strip.weights];
      pen.fillStyle = amount && !isColour ? weightShade(amount) : ink("grid");
      const thick = amount ? tall : 2;
      pen.fillRect(left, top(change) + (tall - thick) / 2, wide, thick);
      if (amount && wide > 9) {
        const text = isColour ? signed(amount) : signed(amount)[0];
        label(pen, text, [left + wide / 2, top(change) + tall / 2], { colour: "ink", size: 11 });
      }
      if (gene % COLUMNS.length) return;
      const unit = `${wide > 4 ? "Unit " : ""}${gene / COLUMNS.length + 1}`;
      label(pen, isColour ? "Colour" : unit, [left, 6], { align: "left", size: 11 });
    });
    strip.outline(pen, marked, HEADER, names.length * pitch - 4);
  }
}
