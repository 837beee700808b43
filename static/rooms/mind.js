/** The agent's mind, with signals travelling along the links of its directive network. */

import { disc, distance, during, ease, fit, fitting, ink, label, stroke } from "../core/drawing.js";
import { pointOn, SIZE, wire } from "./anatomy.js";
import { Layer } from "./layer.js";
import { litBy } from "./playhead.js";
import { cross } from "./signs.js";
import { drawFrames, drawOuterUnits } from "./units.js";

/** @import { Link } from "./anatomy.js" */
/** @import { Pen, Point } from "../core/drawing.js" */
/** @import { Moment } from "./playhead.js" */
/** @import { Trial } from "./types.js" */

/** Of each of the five kinds of link, so that a dense network stays legible. */
const [RESTING_LINKS, SIGNALS] = [24, 12];
const HEAVY_WEIGHT = 10;
const [behind, inFront] = [new Layer(), new Layer()];

export class MindDiagram {
  /** @param {Trial} trial */
  constructor(trial) {
    this.trial = trial;
    const { units, ...links } = wire(trial);
    this.units = units;
    this.links = links;
    this.radius = Math.min(13, 295 / units.length);
    this.resting = Object.values(links).flatMap((kind) => kind.slice(0, RESTING_LINKS));
  }

  /** The index of the directive unit under a pointer, or -1.
   * @param {Point} space @param {{x: number, y: number}} pointer */
  unitAt(space, pointer) {
    const { x, y } = fitting(space, SIZE).inverse().transformPoint(pointer);
    return this.units.findIndex((at) => distance(at, [x, y]) <= this.radius + 2);
  }

  /** @param {Pen} pen @param {Point} space @param {Moment} moment
   * @param {number} focus A unit whose links alone are shown, or -1. */
  draw(pen, space, moment, focus) {
    fit(pen, space, SIZE);
    const thought = this.trial.thoughts[moment.index];
    const earlier = this.trial.thoughts[moment.index - 1]?.units ?? [];
    const lit = litBy(moment);
    behind.paint(pen, [this, focus], (own) => this.#drawWiring(own, focus));
    if (focus < 0) this.#drawSignals(pen, earlier, moment);
    inFront.paint(pen, [thought, focus, ...Object.values(lit)], (own) => {
      this.#drawUnits(own, lit.units ? thought.units : earlier, focus);
      drawOuterUnits(own, thought, lit, this.trial.lobectomy);
    });
  }

  /** @param {Pen} pen @param {number} focus */
  #drawWiring(pen, focus) {
    drawFrames(pen);
    if (focus < 0) return drawLinks(pen, this.resting, 0.11);
    const own = Object.values(this.links)
      .flat()
      .filter((link) => link.units.includes(focus));
    drawLinks(pen, own, 0.8);
  }

  /** A link stays lit once its signal has passed, for as long as its sender fires.
   * @param {Pen} pen @param {number[]} earlier @param {Moment} moment */
  #drawSignals(pen, earlier, { index, cue, update, command, act }) {
    const { room, memory, units, cue: drives } = this.trial.thoughts[index];
    const { cues, sensations, recalls, loops, commands } = this.links;
    const senses = [0, 1, 2].map((sense) => Number(sense === room));
    const [before, after] = [1 - during(update, 0.6, 1), 1 - during(act, 0, 0.5)];
    const heard = (/** @type {Link} */ link) => !this.trial.silenced.includes(link.units[0] + 1);
    // Signals set out even along cut links, but not while the cue lapses.
    const sent = this.trial.lobectomy || drives.some(Boolean);
    if (sent) drawPulses(pen, cues, earlier, during(cue, 0, 0.7), before);
    drawPulses(pen, loops.filter(heard), earlier, update, before);
    drawPulses(pen, sensations.filter(heard), senses, update, after);
    drawPulses(pen, recalls.filter(heard), memory, update, after);
    drawPulses(pen, commands, units, during(command, 0, 0.6), after);
  }

  /** @param {Pen} pen @param {number[]} firing @param {number} focus */
  #drawUnits(pen, firing, focus) {
    const { radius } = this;
    this.units.forEach((at, unit) => {
      const [fill, edge] = firing[unit] ? ["ink", "ink"] : ["card", "maze-wall"];
      if (unit === focus) disc(pen, at, radius + 3, ink("accent"));
      disc(pen, at, radius, ink(fill), ink(edge), 1.2);
      const style = {
        colour: firing[unit] ? "card" : "muted",
        size: Math.min(12, 1.1 * radius),
        weight: 600,
      };
      label(pen, String(unit + 1), [at[0], at[1] + 0.5], style);
      if (this.trial.silenced.includes(unit + 1)) cross(pen, at, 0.7 * radius);
    });
  }
}

/** @param {Link} link */
const inkOf = (link) => ink(link.weight < 0 ? "negative" : "positive");

/** @param {Link} link */
const strength = (link) => Math.min(1, Math.abs(link.weight) / HEAVY_WEIGHT);

/** @param {Pen} pen @param {Link[]} links @param {number} opacity */
function drawLinks(pen, links, opacity) {
  pen.globalAlpha = opacity;
  for (const link of links) stroke(pen, link.path, inkOf(link), 0.6 + 1.3 * strength(link));
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Link[]} links @param {number[]} firing
 * @param {number} progress @param {number} opacity */
function drawPulses(pen, links, firing, progress, opacity) {
  if (!progress || !opacity) return;
  const active = links.filter((link) => firing[link.source]).slice(0, SIGNALS);
  drawLinks(pen, active, 0.55 * opacity * during(progress, 0, 0.3));
  if (progress === 1) return;
  for (const link of active) {
    disc(pen, pointOn(link.curve, ease(progress)), 2 + 1.8 * strength(link), inkOf(link));
  }
}
