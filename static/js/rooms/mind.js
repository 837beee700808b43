/** The agent's mind: senses, memory, directive network and outputs, with signals on the links. */

import { between, disc, ease, exitSign, fit, ink, label, line, paint } from "./drawing.js";
import { COLOURS } from "./trial.js";

/** @import {Pen, Point} from "./drawing.js" */
/** @import {Moment, Thought, Trial} from "./trial.js" */
/** @typedef {{from: Point, to: Point, weight: number, source: number}} Link */

/** A genome's columns. */
const [TO_OUTPUT, BIAS, FROM_SENSES, FROM_UNITS] = [5, 7, 8, 24];
const [RESTING_LINKS, SIGNALS] = [70, 22];
const [MEMORY_Y, RING_X, RING_Y, RING_RADIUS] = [68, 228, 262, 102];

/** @type {Point[]} */
const SENSES = [0, 1, 2].map((room) => [38, RING_Y + 36 * (room - 1)]);
/** @type {Point[]} */
const OUTPUTS = [0, 1].map((door) => [404, RING_Y + 40 * (door - 0.5)]);
const GROUPS = Object.entries({
  room: [0, 3],
  door: [3, 5],
  "next room": [5, 8],
  outcome: [8, 13],
});
/** @type {Point[]} */
const MEMORY = GROUPS.flatMap(([, [first, end]], group) =>
  Array.from({ length: end - first }, (_, unit) => [
    34 + 27 * (first + unit) + 16 * group,
    MEMORY_Y,
  ]),
).map(([x, y]) => [x, y]);

export class MindDiagram {
  /** @param {Trial} trial */
  constructor(trial) {
    this.trial = trial;
    const count = trial.thoughts[0].units.length;
    /** @type {Point[]} */
    this.units = Array.from({ length: count }, (_, unit) => {
      const angle = (2 * Math.PI * (unit + 0.5)) / count;
      return [RING_X + RING_RADIUS * Math.sin(angle), RING_Y - RING_RADIUS * Math.cos(angle)];
    });
    const sources = [...SENSES, ...MEMORY, ...this.units];
    this.cues = trial.lobectomy ? [] : this.links(MEMORY.slice(0, TO_OUTPUT), 0);
    this.commands = this.links(OUTPUTS, TO_OUTPUT);
    this.inputs = this.links(sources, FROM_SENSES);
    this.resting = strongest([...this.cues, ...this.commands, ...this.inputs], RESTING_LINKS);
  }

  /** The links between every unit and these others, whose weights start at this column.
   * @param {Point[]} others @param {number} column @returns {Link[]} */
  links(others, column) {
    const columns = FROM_UNITS + this.units.length;
    return this.units.flatMap((at, unit) =>
      others.map((other, index) => {
        const weight = this.trial.weights[unit * columns + column + index];
        return column < BIAS
          ? { from: at, to: other, weight, source: unit }
          : { from: other, to: at, weight, source: index };
      }),
    );
  }

  /** @param {Pen} pen @param {Point} space @param {Moment} moment */
  draw(pen, space, moment) {
    fit(pen, space, [440, 400]);
    const thought = this.trial.thoughts[moment.index];
    const earlier = this.trial.thoughts[moment.index - 1]?.units ?? this.units.map(() => 0);
    drawFrames(pen, this.trial.lobectomy);
    pen.globalAlpha = 0.13;
    for (const link of this.resting) line(pen, [link.from, link.to], inkOf(link), 1);
    pen.globalAlpha = 1;
    this.drawSignals(pen, thought, earlier, moment);

    const updated = moment.update > 0.7;
    const radius = Math.min(9, 270 / this.units.length);
    this.units.forEach((at, unit) => {
      const fires = (updated ? thought.units : earlier)[unit];
      disc(pen, at, radius, ink(fires ? "ink" : "card"), ink(fires ? "ink" : "maze-wall"));
    });
    SENSES.forEach((at, room) => {
      drawRoomUnit(pen, at, room, room === thought.room);
    });
    OUTPUTS.forEach((at, door) => {
      drawDoorUnit(pen, at, door, moment.act > 0.25 && thought.outputs[door] > 0);
    });
    drawMemory(pen, thought, moment);
  }

  /** @param {Pen} pen @param {Thought} thought @param {number[]} earlier
   * @param {Moment} moment */
  drawSignals(pen, thought, earlier, moment) {
    if (moment.cue < 1) {
      const sensed = { from: SENSES[thought.room], to: MEMORY[thought.room], weight: 1, source: 0 };
      drawPulses(pen, [sensed], [1], moment.cue);
      drawPulses(pen, this.cues, earlier, moment.cue);
    } else if (moment.act > 0) {
      drawPulses(pen, this.commands, thought.units, Math.min(1, moment.act * 3));
    } else if (moment.recall > 0.6) {
      const senses = SENSES.map((_, room) => Number(room === thought.room));
      const progress = moment.recall - 0.6 + 0.6 * moment.update;
      drawPulses(pen, this.inputs, [...senses, ...thought.memory, ...earlier], progress);
    }
  }
}

/** @param {Link[]} links @param {number} count */
function strongest(links, count) {
  const real = links.filter((link) => link.weight && link.from !== link.to);
  return real.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight)).slice(0, count);
}

/** @param {Link} link */
const inkOf = (link) => ink(link.weight < 0 ? "negative" : "positive");

/** @param {Pen} pen @param {Link[]} links @param {number[]} firing
 * @param {number} progress */
function drawPulses(pen, links, firing, progress) {
  const active = strongest(
    links.filter((link) => firing[link.source]),
    SIGNALS,
  );
  const fade = Math.min(1, 6 * progress, 6 * (1 - progress) + 0.25);
  for (const link of active) {
    const strength = Math.abs(link.weight / active[0].weight);
    pen.globalAlpha = 0.55 * fade;
    line(pen, [link.from, link.to], inkOf(link), 0.5 + 1.6 * strength);
    pen.globalAlpha = fade;
    disc(pen, between(link.from, link.to, ease(progress)), 1.8 + 1.8 * strength, inkOf(link));
  }
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {boolean} lobectomy */
function drawFrames(pen, lobectomy) {
  const heading = { colour: "ink", weight: 650, size: 13 };
  pen.beginPath();
  pen.roundRect(12, 30, 416, 60, 12);
  paint(pen, ink("maze-floor"));
  label(pen, "Memory", [220, 17], heading);
  for (const [name, [first, end]] of GROUPS) {
    label(pen, name, [(MEMORY[first][0] + MEMORY[end - 1][0]) / 2, 43]);
  }
  disc(pen, [RING_X, RING_Y], RING_RADIUS + 16, ink("maze-floor"));
  label(pen, "Directive network", [RING_X, 391], heading);
  label(pen, "Senses", [SENSES[0][0], RING_Y + 64], heading);
  label(pen, "Move", [OUTPUTS[0][0], RING_Y + 64], heading);
  if (!lobectomy) return;
  pen.setLineDash([4, 5]);
  line(
    pen,
    [
      [168, 158],
      [112, 94],
    ],
    ink("muted"),
    1.5,
  );
  pen.setLineDash([]);
  for (const tilt of [-8, 8])
    line(
      pen,
      [
        [132, 126 - tilt],
        [148, 126 + tilt],
      ],
      ink("danger"),
      3.5,
    );
  label(pen, "cue cut", [122, 130], { colour: "danger", weight: 650, align: "right" });
}

/** The room and door light up as they are cued, and then the rest of the triplet.
 * @param {Pen} pen @param {Thought} thought @param {Moment} moment */
function drawMemory(pen, thought, moment) {
  MEMORY.forEach((at, unit) => {
    const on =
      thought.memory[unit] > 0 && (unit < TO_OUTPUT ? moment.cue > 0.85 : moment.recall > 0.55);
    const asked = unit < 3 ? thought.imagined : unit < TO_OUTPUT && thought.prompt === "asked";
    if (on && asked) disc(pen, at, 15, "transparent", ink("accent"), 2.5);
    if (unit < 3 || (unit >= 5 && unit < 8)) drawRoomUnit(pen, at, unit % 5, on);
    else if (unit < 5) drawDoorUnit(pen, at, unit - 3, on);
    else drawOutcomeUnit(pen, at, unit - 8, on);
  });
}

/** @param {Pen} pen @param {Point} at @param {number} room @param {boolean} on */
function drawRoomUnit(pen, at, room, on) {
  const fill = ink(on ? `room-${COLOURS[room]}` : "card");
  disc(pen, at, 11, fill, ink(on ? "ink" : "maze-wall"), on ? 2.5 : 1);
  const style = { colour: on ? "room-text" : "muted", weight: on ? 750 : 450 };
  label(pen, COLOURS[room][0].toUpperCase(), [at[0], at[1] + 0.5], style);
}

/** @param {Pen} pen @param {Point} at @param {boolean} on
 * @returns {string} The ink for a sign on this unit. */
function drawUnit(pen, at, on) {
  disc(pen, at, 11, ink(on ? "ink" : "card"), ink(on ? "ink" : "maze-wall"), 1);
  return ink(on ? "card" : "muted");
}

/** @param {Pen} pen @param {Point} at @param {number} door @param {boolean} on */
function drawDoorUnit(pen, [x, y], door, on) {
  const [colour, tip] = [drawUnit(pen, [x, y], on), x + (door ? 5 : -5)];
  line(
    pen,
    [
      [2 * x - tip, y],
      [tip, y],
    ],
    colour,
    1.6,
  );
  line(
    pen,
    [
      [x, y - 4.5],
      [tip, y],
      [x, y + 4.5],
    ],
    colour,
    1.6,
  );
}

/** @param {Pen} pen @param {Point} at
 * @param {number} outcome From 0, the big reward, through 2, nothing, to 4. @param {boolean} on */
function drawOutcomeUnit(pen, at, outcome, on) {
  const colour = drawUnit(pen, at, on);
  if (outcome === 2) disc(pen, at, 3, "transparent", colour);
  else exitSign(pen, at, outcome - Number(outcome > 2), 8, colour);
}
