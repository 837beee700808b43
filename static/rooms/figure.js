/** The source's Fig. 85: how correct each door was, generation after generation. */

import { scaleColour } from "../core/appearance.js";
import { box, disc, distance, ink, label, line, star, stroke } from "../core/drawing.js";
import { compact, percent, words } from "../core/format.js";
import { milestones } from "./milestones.js";
import { populationNames } from "./populations.js";
import { KINDS } from "./types.js";

/** @import { Pen, Point } from "../core/drawing.js" */
/** @import { Lab, Snapshot } from "./types.js" */
/** @typedef {{run: number, generation: number}} Spot */
/** @typedef {{kind: string, corner: Point, right: number[], left: number[]}} Panel */

const TRAIL = ["--trail-old", "--trail-middle", "--trail-new"];
const SHADES = 32;
const [LEFT, RIGHT, TOP, BOTTOM, GAP, INSET] = [54, 36, 20, 48, 8, 9];
const REACH = 24;
const HEADING = { colour: "ink", weight: 600 };

/** @param {number} width */
const sideFor = (width) => (width - LEFT - RIGHT - 2 * GAP) / 3;

/** @param {number} width @param {number} runs */
export const heightFor = (width, runs) => TOP + runs * (sideFor(width) + GAP) - GAP + BOTTOM;

/** Lettering keeps its size, so a wider figure has larger panels. */
export class Figure {
  /** @param {Lab} lab @param {Snapshot} snapshot @param {number} width */
  constructor(lab, snapshot, width) {
    this.width = width;
    this.side = sideFor(width);
    this.rows = populationNames(snapshot).map((name, run) => {
      const top = TOP + run * (this.side + GAP);
      /** @type {Panel[]} */
      const panels = KINDS.map((kind, column) => ({
        kind,
        corner: [LEFT + column * (this.side + GAP), top],
        right: lab.history(run, `${kind}_right`),
        left: lab.history(run, `${kind}_left`),
      }));
      const { step, metrics, stopped } = snapshot.runs[run];
      const [steps, { imagination }] = [lab.history(run, "step"), milestones(lab, run)];
      return { name, top, panels, step, metrics, stopped, steps, imagination };
    });
  }

  /** The recorded generation nearest a pointer; of equals, the latest. @param {Point} pointer */
  spotAt(pointer) {
    const run = Math.floor((pointer[1] - TOP + GAP / 2) / (this.side + GAP));
    const row = this.rows[run];
    const panel = row?.panels[Math.floor((pointer[0] - LEFT + GAP / 2) / (this.side + GAP))];
    if (!panel) return null;
    const gaps = this.#trail(panel).map((point) => distance(point, pointer));
    const least = Math.min(...gaps);
    return least <= REACH ? { run, generation: row.steps[gaps.lastIndexOf(least)] } : null;
  }

  /** Where a spot lies in each panel of its row, with its values. @param {Spot} spot */
  readings({ run, generation }) {
    const row = this.rows[run];
    const index =
      row && generation <= row.step ? row.steps.findLastIndex((step) => step <= generation) : -1;
    if (index < 0) return [];
    return row.panels.map(({ kind, corner, right, left }) => ({
      kind,
      right: right[index],
      left: left[index],
      at: this.#place(corner, right[index], left[index]),
    }));
  }

  /** @param {Pen} pen @param {(Spot | null)[]} spots Generations to ring. */
  draw(pen, spots) {
    // A line of one pixel is drawn several times faster than one that is slightly wider.
    const scale = pen.getTransform().a;
    const thickness = scale < 1.5 ? 0.99 / scale : 1.1;
    for (const row of this.rows) {
      const shades = row.steps.map((step) => Math.round(((SHADES - 1) * step) / (row.step || 1)));
      this.#drawRowAxis(pen, row.name, row.top);
      for (const panel of row.panels) {
        this.#drawGround(pen, panel.corner);
        drawTrail(pen, this.#trail(panel), shades, thickness);
        const [x, y] = panel.corner;
        if (row.stopped) this.#drawStop(pen, panel.corner, row.stopped);
        const accuracy = percent(row.metrics[`population_${panel.kind}`]);
        label(pen, accuracy, [x + this.side - 6, y + this.side - 11], {
          ...HEADING,
          align: "right",
        });
      }
      this.#drawScale(pen, row.top, row.step);
    }
    this.#drawColumnAxes(pen);
    this.rows.forEach(({ imagination: generation, panels }, run) => {
      const intro = KINDS.indexOf("intro");
      const reading = generation === undefined ? null : this.readings({ run, generation })[intro];
      if (reading) this.#drawImagination(pen, panels[intro].corner, reading.at);
    });
    for (const { at } of spots.flatMap((spot) => (spot ? this.readings(spot) : []))) {
      disc(pen, at, 6.5, "transparent", ink("card"), 4.5);
      disc(pen, at, 6.5, "transparent", ink("accent"), 2.2);
    }
  }

  /** @param {Point} corner @param {number} right @param {number} left @returns {Point} */
  #place([x, y], right, left) {
    const span = this.side - 2 * INSET;
    return [x + INSET + span * right, y + INSET + span * (1 - left)];
  }

  /** @param {Panel} panel */
  #trail({ corner, right, left }) {
    return right.map((share, index) => this.#place(corner, share, left[index]));
  }

  get #ticks() {
    return this.side > 170 ? [0, 0.25, 0.5, 0.75, 1] : [0, 0.5, 1];
  }

  /** @param {Pen} pen @param {Point} corner */
  #drawGround(pen, corner) {
    const at = this.#place.bind(this, corner);
    box(pen, at(0.5, 0.5), [this.side, this.side], 6, ink("maze-floor"));
    line(pen, [at(0, 0.5), at(1, 0.5)], ink("maze-wall"), 0.7);
    line(pen, [at(0.5, 0), at(0.5, 1)], ink("maze-wall"), 0.7);
    star(pen, at(1, 1), 8.5, ink("muted"));
  }

  /** Named in the lower half, where no trail goes that is better than chance.
   * @param {Pen} pen @param {Point} corner @param {Point} at */
  #drawImagination(pen, corner, at) {
    const [x, y] = this.#place(corner, 0.5, 0.3);
    line(pen, [at, [x, y - 7]], ink("accent"), 1);
    box(pen, [x, y], [66, 14], 4, ink("maze-floor"));
    label(pen, "imagination", [x, y], { colour: "accent", size: 11, weight: 650 });
    const diamond = new Path2D(`M${at}m0 -6l6 6l-6 6l-6 -6z`);
    stroke(pen, diamond, ink("card"), 2.5);
    pen.fillStyle = ink("accent");
    pen.fill(diamond);
  }

  /** In the upper left, where trails seldom go.
   * @param {Pen} pen @param {Point} corner @param {string} reason */
  #drawStop(pen, [x, y], reason) {
    const size = Math.min(10.5, this.side / 8.5);
    const text = reason === "target" && this.side > 105 ? "target met" : reason;
    label(pen, text, [x + 5, y + 11], { colour: "accent", size, weight: 650, align: "left" });
  }

  /** @param {Pen} pen @param {string} name @param {number} top */
  #drawRowAxis(pen, name, top) {
    const size = Math.min(12, (1.8 * this.side) / name.length);
    upright(pen, name, [7, top + this.side / 2], { ...HEADING, size });
    upright(pen, "left door, % correct", [22, top + this.side / 2], {
      size: Math.min(10.5, this.side / 9.5),
    });
    for (const share of this.#ticks) {
      const y = this.#place([0, top], 0, share)[1];
      label(pen, String(100 * share), [LEFT - 4, y], { size: 10, align: "right" });
    }
  }

  /** @param {Pen} pen */
  #drawColumnAxes(pen) {
    const bottom = heightFor(this.width, this.rows.length) - BOTTOM;
    for (const { kind, corner } of this.rows[0].panels) {
      const title = this.side > 105 ? `${words(kind)} room` : words(kind);
      label(pen, title, [corner[0] + this.side / 2, TOP - 10], HEADING);
      for (const share of this.#ticks) {
        label(pen, String(100 * share), [this.#place(corner, share, 0)[0], bottom + 9], {
          size: 10,
        });
      }
    }
    const middle = (LEFT + this.width - RIGHT) / 2;
    label(pen, "right door, % correct", [middle, bottom + 23], { size: 10.5 });
    drawKey(pen, [this.width / 2, bottom + 41]);
  }

  /** Each row ends in green, at its own latest generation.
   * @param {Pen} pen @param {number} top @param {number} latest */
  #drawScale(pen, top, latest) {
    const [x, high, low] = [this.width - RIGHT / 2 - 3, top + 17, top + this.side - 17];
    const gradient = pen.createLinearGradient(0, low, 0, high);
    for (const share of [0, 0.5, 1]) gradient.addColorStop(share, scaleColour(TRAIL, share));
    pen.fillStyle = gradient;
    pen.fillRect(x - 6, high, 6, low - high);
    label(pen, compact(latest), [x + 3, top + 8], { size: 10 });
    label(pen, "0", [x - 3, low + 9], { size: 10 });
    upright(pen, "generation", [x + 9, top + this.side / 2 + 7], { size: 10.5 });
  }
}

/** One stroke for each run of segments of the same shade.
 * @param {Pen} pen @param {Point[]} points @param {number[]} shades @param {number} width */
function drawTrail(pen, points, shades, width) {
  if (!points.length) return;
  const shadeAt = (/** @type {number} */ row) => scaleColour(TRAIL, shades[row] / (SHADES - 1));
  let start = 0;
  for (let row = 1; row < points.length; row++) {
    if (shades[row + 1] === shades[row]) continue;
    line(pen, points.slice(start, row + 1), shadeAt(row), width);
    start = row;
  }
  drawHead(pen, points[start], shadeAt(start));
}

/** @param {Pen} pen @param {Point} at @param {string} fill */
function drawHead(pen, at, fill) {
  disc(pen, at, 4.6, ink("card"), ink("ink"), 1.2);
  disc(pen, at, 2.7, fill);
}

/** @param {Pen} pen @param {Point} centre */
function drawKey(pen, [middle, y]) {
  const x = middle - 150;
  label(pen, "+", [x, y], { size: 16 });
  star(pen, [x + 62, y], 6, ink("muted"));
  drawHead(pen, [x + 110, y], ink("trail-new"));
  label(pen, "%", [x + 164, y], { ...HEADING, size: 11 });
  const entries = { chance: 0, goal: 62, latest: 110, "trials correct at the latest": 164 };
  for (const [text, offset] of Object.entries(entries)) {
    label(pen, text, [x + offset + 9, y], { size: 10.5, align: "left" });
  }
}

/** @param {Pen} pen @param {string} text @param {Point} at
 * @param {Parameters<typeof label>[3]} style */
function upright(pen, text, at, style) {
  pen.save();
  pen.translate(...at);
  pen.rotate(-Math.PI / 2);
  label(pen, text, [0, 0], style);
  pen.restore();
}
