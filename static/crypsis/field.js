/** One run's ground, with its creatures on it. */

import { element, reducedMotion, setText } from "../core/dom.js";
import { line } from "../core/drawing.js";
import { count } from "../core/format.js";
import { Surface } from "../core/surface.js";
import * as art from "./artwork.js";
import { geneOf, shade } from "./palette.js";
import { Soil } from "./soil.js";

/** @import { Sheet } from "../core/surface.js" */
/** @import { Pen, Point } from "../core/drawing.js" */
/** @import { CrypsisFrame, RunSnapshot, Snapshot } from "./types.js" */
/**
 * @typedef {object} Marks What the visitor has laid over the ground.
 * @property {boolean} revealed
 * @property {number | null} chosen
 * @property {{at: Point, radius: number} | null} cursor
 * @property {{kind: number, radius: number, path: Point[]} | null} stroke
 */

const STRIKE_TICKS = 14;
const HATCHLING_SIZE = 0.7;
/** Over more ticks than this, a straight glide would not be the way that a creature went. */
const MOST_EASED_TICKS = 4;
const LONGEST_GLIDE_MS = 300;

export class Field {
  canvas = element("canvas", { role: "img", tabIndex: 0 });
  #caption = element("figcaption");
  #life = element("progress", { ariaLabel: "How far this generation has lived" });
  #status = element("span");
  node = element("figure", { className: "field-view" }, this.canvas, this.#caption);
  /** @type {RunSnapshot | null} */
  run = null;
  #tick = 0;
  /** @type {{from: RunSnapshot, start: number, duration: number} | null} */
  #glide = null;
  /** From cells to the canvas. */
  #placing = new DOMMatrix();
  #soil = new Soil();
  #marks;

  /** @param {string} name @param {() => Marks} marks */
  constructor(name, marks) {
    this.#marks = marks;
    this.#caption.append(this.#life, this.#status);
    this.surface = new Surface(this.canvas, name, (sheet) => this.#draw(sheet));
  }

  /** @param {Snapshot} snapshot @param {number} index @param {string} title */
  show(snapshot, index, title) {
    const [from, run, life] = [this.run, snapshot.runs[index], snapshot.setup.ticksPerStep];
    const ticks = run.clock - (from?.clock ?? 0);
    const near = from?.step === run.step && ticks > 0 && ticks <= MOST_EASED_TICKS;
    const alike = from?.frame.colour.length === run.frame.colour.length;
    const duration = Math.min(
      (1000 * ticks) / (life * (snapshot.speed ?? Infinity)),
      LONGEST_GLIDE_MS,
    );
    const glides = near && alike && snapshot.playing && duration > 0 && !reducedMotion.matches;
    this.#glide = glides ? { from, start: performance.now(), duration } : null;
    [this.run, this.#tick] = [run, run.clock % life];

    const { alive } = run.frame;
    const living = `${count(alive.filter(Boolean).length)} of ${count(alive.length)} alive`;
    Object.assign(this.#life, { max: life, value: this.#tick });
    setText(this.#status, `${title}tick ${this.#tick} of ${life} · ${living}`);
    this.canvas.ariaLabel = `The ground in generation ${count(run.step)}: ${title}${living}`;
    this.surface.invalidate();
  }

  /** Where a pointer is, in cells. @param {MouseEvent} event @returns {Point} */
  locate(event) {
    const { x, y } = this.#placing.inverse().transformPoint(this.surface.locate(event));
    return [x, y];
  }

  /** A direction on the screen, as one on the ground. @param {Point} direction @returns {Point} */
  along([right, down]) {
    return this.#placing.b ? [down, -right] : [right, down];
  }

  /**
   * The creature nearest to a place, if within reach. One that is being struck is still to be seen,
   * so a click on it does not go to its neighbour.
   * @param {Point} at @param {number} reach
   */
  creatureNear([x, y], reach) {
    let nearest = null;
    for (const [creature, alive] of this.run?.frame.alive.entries() ?? []) {
      const place = this.#placeOf(creature, this.#progress(performance.now()));
      const distance = Math.hypot(place[0] - x, place[1] - y);
      const seen = alive || this.#isStruck(creature);
      if (seen && distance <= reach) [nearest, reach] = [Number(creature), distance];
    }
    return nearest;
  }

  /** @param {number} creature One that has been taken. */
  #isStruck(creature) {
    return this.#tick - (this.run?.frame.age[creature] ?? Number.NaN) < STRIKE_TICKS;
  }

  /** @param {number} now */
  #progress(now) {
    const glide = this.#glide;
    return glide ? Math.min(Math.max((now - glide.start) / glide.duration, 0), 1) : 1;
  }

  /** @param {number} creature @param {number} progress @returns {Point} */
  #placeOf(creature, progress) {
    const { places, fine } = /** @type {RunSnapshot} */ (this.run).frame;
    const before = this.#glide?.from.frame.places ?? places;
    const at = (/** @type {number} */ i) => (before[i] + (places[i] - before[i]) * progress) / fine;
    return [at(2 * creature), at(2 * creature + 1)];
  }

  /** @param {Sheet} sheet */
  #draw({ context: pen, width, height, scale, now }) {
    if (!this.run) return false;
    const { frame } = this.run;
    // On a phone the ground stands on end.
    const upright = height > width;
    const [long, short] = upright ? [height, width] : [width, height];
    const cell = Math.min(long / frame.width, short / frame.height);
    this.#placing = new DOMMatrix()
      .translate(width / 2, height / 2)
      .rotate(upright ? 90 : 0)
      .scale(cell)
      .translate(-frame.width / 2, -frame.height / 2);
    pen.setTransform(pen.getTransform().multiply(this.#placing));
    pen.drawImage(this.#soil.picture(frame, cell * scale), 0, 0, frame.width, frame.height);
    pen.beginPath();
    pen.rect(0, 0, frame.width, frame.height);
    pen.clip();

    const [marks, progress] = [this.#marks(), this.#progress(now)];
    if (marks.stroke) {
      const { path, kind, radius } = marks.stroke;
      /** @type {Point[]} */
      const centres = [path[0], ...path].map(([x, y], i) => [x + 0.5 + (i ? 0 : 0.01), y + 0.5]);
      line(pen, centres, shade(geneOf(kind)), 2 * radius);
    }
    art.drawBerries(pen, frame.berries, frame.fine);
    this.#drawCreatures(pen, frame, marks, progress);
    if (marks.cursor) art.drawRing(pen, marks.cursor.at, marks.cursor.radius);
    return progress < 1;
  }

  /** @param {Pen} pen @param {CrypsisFrame} frame @param {Marks} marks @param {number} progress */
  #drawCreatures(pen, frame, { revealed, chosen }, progress) {
    const ground = pen.getTransform();
    /** @param {number} creature */
    const standOn = (creature, turn = frame.headings[creature], size = 1) => {
      const [x, y] = this.#placeOf(creature, progress);
      const [cosine, sine] = [size * Math.cos(turn), size * Math.sin(turn)];
      pen.setTransform(ground);
      pen.transform(cosine, sine, -sine, cosine, x, y);
    };
    /** @type {number[]} */
    const struck = [];
    for (const [creature, alive] of frame.alive.entries()) {
      const age = frame.age[creature];
      if (alive) {
        const grown = Math.min(age / frame.growingTicks, 1);
        standOn(creature, undefined, HATCHLING_SIZE + (1 - HATCHLING_SIZE) * grown);
        const stride = ((age + creature) >> 2) % 2;
        art.drawCreature(pen, shade(frame.colour[creature]), stride, revealed);
      } else if (this.#isStruck(creature)) struck.push(creature);
      else if (revealed || creature === chosen) {
        standOn(creature, 0);
        art.drawCross(pen);
      }
    }
    for (const creature of struck) {
      standOn(creature);
      art.drawStrike(pen, (this.#tick - frame.age[creature]) / STRIKE_TICKS);
    }
    pen.globalAlpha = 1;
    if (chosen !== null && chosen < frame.alive.length) {
      standOn(chosen);
      art.drawRing(pen, [0, 0], 1.9);
      if (frame.alive[chosen]) art.drawSight(pen, frame.eye);
    }
    pen.setTransform(ground);
  }
}
