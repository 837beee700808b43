/** What a pointer or the keyboard does on one ground: inspect, paint or catch. */

import { distance } from "../core/drawing.js";
import { KINDS, MOST_POINTS } from "./types.js";

/** @import { Point } from "../core/drawing.js" */
/** @import { Field, Marks } from "./field.js" */
/** @import { PageState } from "./page-state.js" */
/** @import { Flood, Lab } from "./types.js" */

const BRUSH = 8;
/** Generous, since creatures move; but no more than a creature's length, or blind clicks would pay. */
const REACH = 2.6;
const DOUBLE_CLICK_MS = 500;
const LONGEST_PREVIEW_MS = 1000;
const STRIDE = 3;
/** @type {Record<string, Point>} */
const DIRECTIONS = { w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] };

export class PointerTool {
  /** @type {Point | null} */
  #at = null;
  #byKeys = false;
  /** @type {Marks["stroke"]} */
  stroke = null;
  #painting = false;
  /** What a press will do if it turns out to be a click, and not a swipe. @type {(() => void) | null} */
  #onClick = null;
  /** @type {{at: Point, time: number} | null} */
  #lastCatch = null;
  #lab;
  #state;
  #field;
  #run;

  /** @param {Lab} lab @param {PageState} state @param {Field} field @param {number} run */
  constructor(lab, state, field, run) {
    this.#lab = lab;
    this.#state = state;
    this.#field = field;
    this.#run = run;
    const { canvas } = field;
    canvas.onpointerdown = (event) => {
      if (event.button || !event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      this.#moveTo(field.locate(event), false);
      this.#press(event);
    };
    canvas.onclick = () => this.#click();
    canvas.onpointermove = (event) => event.isPrimary && this.#moveTo(field.locate(event), false);
    canvas.onpointerup = () => this.#release();
    canvas.onpointercancel = () => {
      [this.#onClick, this.stroke, this.#painting] = [null, null, false];
    };
    canvas.onpointerleave = canvas.onblur = () => this.#moveTo(null, false);
    canvas.onkeydown = (event) => this.#key(event);
  }

  get #tool() {
    return this.#state.tool;
  }

  /** @returns {Marks["cursor"]} */
  get cursor() {
    if (this.#at && this.#tool === "paint") return { at: this.#at, radius: BRUSH };
    return this.#at && this.#byKeys ? { at: this.#at, radius: REACH } : null;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || !this.#field.run) return;
    const { width, height } = this.#field.run.frame;
    const direction = DIRECTIONS[event.key.toLowerCase()];
    if (!direction && event.key !== "Enter") return;
    const [x, y] = this.#at ?? [width / 2, height / 2];
    const [across, down] = this.#field.along(direction ?? [0, 0]);
    this.#moveTo(this.#cellAt([x + STRIDE * across, y + STRIDE * down]), true);
    if (direction) return;
    this.#press(event);
    this.#release();
    this.#click();
  }

  /** @param {Point} place @returns {Point} */
  #cellAt([x, y]) {
    const { width = 0, height = 0 } = this.#field.run?.frame ?? {};
    /** @param {number} position @param {number} size */
    const within = (position, size) => Math.min(Math.max(Math.floor(position), 0), size - 1);
    return [within(x, width), within(y, height)];
  }

  /** @param {Point | null} at @param {boolean} byKeys */
  #moveTo(at, byKeys) {
    [this.#at, this.#byKeys] = [at, byKeys];
    this.#field.surface.invalidate();
    if (!at || !this.#painting || !this.stroke) return;
    const [{ path }, cell] = [this.stroke, this.#cellAt(at)];
    const last = path[path.length - 1];
    if (Math.hypot(cell[0] - last[0], cell[1] - last[1]) >= STRIDE) path.push(cell);
    if (path.length < MOST_POINTS) return;
    this.#release();
    this.#beginStroke(at);
  }

  /** Creatures move, so the one meant is the one that was there at the press. @param {Event} event */
  #press({ timeStamp: time }) {
    const [at, run] = [this.#at, this.#field.run];
    this.#onClick = null;
    if (!at || !run) return;
    if (this.#tool === "paint") return this.#beginStroke(at);
    if (this.#tool === "inspect") {
      const creature = this.#field.creatureNear(at, 2 * REACH);
      this.#onClick = () => this.#state.choose({ creature, run: this.#run });
      return;
    }
    const [creature, last] = [this.#field.creatureNear(at, REACH), this.#lastCatch];
    const again = last && time - last.time < DOUBLE_CLICK_MS && distance(at, last.at) < REACH / 2;
    if (creature === null || again || !run.frame.alive[creature]) return;
    this.#onClick = () => {
      this.#lastCatch = { at, time };
      this.#lab.act("catch", { creature, generation: run.step }, this.#run);
    };
  }

  #click() {
    this.#onClick?.();
    this.#onClick = null;
  }

  /** @param {Point} at */
  #beginStroke(at) {
    const kind = KINDS.indexOf(this.#state.choice.paint);
    this.stroke = { kind, radius: BRUSH, path: [this.#cellAt(at)] };
    this.#painting = true;
  }

  /** A whole stroke is one edit, which keeps replay links short. It goes to every run. */
  async #release() {
    const stroke = this.stroke;
    if (!stroke || !this.#painting) return;
    this.#painting = false;
    const setup = this.#lab.snapshot?.setup;
    const kind = /** @type {Flood["kind"]} */ (KINDS[stroke.kind]);
    const painted = await this.#lab.act("paint", { ...stroke, kind });
    // A stroke that changes nothing brings no new ground to wait for.
    const timeUp = new Promise((resume) => setTimeout(resume, LONGEST_PREVIEW_MS));
    if (painted)
      await Promise.race([this.#lab.when((snapshot) => snapshot.setup !== setup), timeUp]);
    if (this.stroke === stroke) this.stroke = null;
    this.#field.surface.invalidate();
  }
}
