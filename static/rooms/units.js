/** The units round the directive network: senses, cue, memory and outputs. */

import { weightColour } from "../core/appearance.js";
import { box, disc, ink, label, stroke } from "../core/drawing.js";
import { CUE, CUT_X, GROUPS, MEMORY, OUTPUTS, RING, RING_RADIUS, SENSES } from "./anatomy.js";
import { arrow, cross, exitSign } from "./signs.js";
import { COLOURS } from "./types.js";

/** @import { Pen, Point } from "../core/drawing.js" */
/** @import { litBy } from "./playhead.js" */
/** @import { Thought } from "./types.js" */

const RADIUS = 10.5;
export const [FIRST_DOOR, FIRST_NEXT_ROOM, FIRST_OUTCOME] = [3, 5, 8];
/** A drive this strong has the full colour. */
const STRONG_CUE = 6;
const SENSES_TO_MEMORY = "M33 280Q14 280 14 260V84Q14 58 40 58H74m-6 -5l6 5l-6 5";
const CUE_TO_MEMORY = "M46 84Q46 58 66 58";

/** What stays the same through a trial, behind the links. @param {Pen} pen */
export function drawFrames(pen) {
  const heading = { colour: "ink", weight: 650, size: 13 };
  box(pen, [257, 56], [358, 54], 12, ink("maze-floor"));
  label(pen, "Memory", [257, 16], heading);
  for (const { name, units } of GROUPS) {
    label(pen, name, [(units[0][0] + units[units.length - 1][0]) / 2, 41]);
  }
  disc(pen, RING, RING_RADIUS + 19, ink("maze-floor"));
  label(pen, "Directive network", [RING[0], 387], heading);
  label(pen, "Cue", [CUE[0][0], 94], heading);
  label(pen, "Senses", [SENSES[0][0], 360], heading);
  label(pen, "Move", [OUTPUTS[0][0], RING[1] + 44], heading);
  stroke(pen, SENSES_TO_MEMORY + CUE_TO_MEMORY, ink("maze-wall"));
  for (const [x, y] of CUE) stroke(pen, `M${CUT_X + 8} ${y}H${x}`, ink("maze-wall"), 1);
}

/** @param {Pen} pen @param {Thought} thought @param {ReturnType<typeof litBy>} lit
 * @param {boolean} cut */
export function drawOuterUnits(pen, thought, lit, cut) {
  if (lit.way) {
    const asked = thought.prompt !== "offered";
    stroke(pen, asked ? CUE_TO_MEMORY : SENSES_TO_MEMORY, ink(asked ? "accent" : "muted"), 2.5);
  }
  SENSES.forEach((at, room) => {
    drawUnit(pen, at, room, room === thought.room);
  });
  CUE.forEach((at, unit) => {
    const drive = lit.cue ? thought.cue[unit] : 0;
    if (lit.cue && askedFor(thought, unit)) box(pen, at, [26, 26], 9, ink("card"), ink("accent"));
    drawCue(pen, at, unit, drive);
    if (cut) cross(pen, [CUT_X - 4, at[1]], 6);
  });
  MEMORY.forEach((at, unit) => {
    const on = thought.memory[unit] > 0 && (unit < FIRST_NEXT_ROOM ? lit.question : lit.answer);
    if (on && askedFor(thought, unit)) disc(pen, at, RADIUS + 3.5, ink("card"), ink("accent"), 2.5);
    drawUnit(pen, at, unit, on);
  });
  OUTPUTS.forEach((at, door) => {
    drawUnit(pen, at, FIRST_DOOR + door, lit.outputs && thought.outputs[door] > 0);
  });
}

/** Whether the network chose this room or door. The highest cue wins, even if all are negative.
 * @param {Thought} thought @param {number} unit */
function askedFor({ memory, imagined, prompt }, unit) {
  const chosen = unit < FIRST_DOOR ? imagined : unit < FIRST_NEXT_ROOM && prompt === "asked";
  return chosen && memory[unit] > 0;
}

/** @param {Pen} pen @param {Point} at @param {number} unit @param {number} drive */
function drawCue(pen, at, unit, drive) {
  const strength = Math.sign(drive) * Math.min(1, 0.35 + Math.abs(drive) / STRONG_CUE);
  box(
    pen,
    at,
    [20, 20],
    6,
    ink("card"),
    drive ? weightColour(strength) : ink("maze-wall"),
    drive ? 2 : 1,
  );
  pen.globalAlpha = 0.45 * Math.abs(strength);
  box(pen, at, [20, 20], 6, weightColour(Math.sign(drive)));
  pen.globalAlpha = 1;
  drawSign(pen, at, unit, drive ? "ink" : "muted");
}

/** A unit that means the same as this unit of the memory.
 * @param {Pen} pen @param {Point} at @param {number} unit @param {boolean} on */
export function drawUnit(pen, at, unit, on) {
  const room = roomOf(unit);
  const [fill, sign] = room ? [`room-${room}`, "room-text"] : ["ink", "card"];
  disc(pen, at, RADIUS, ink(on ? fill : "card"), ink(on ? "ink" : "maze-wall"), on ? 2 : 1);
  drawSign(pen, at, unit, on ? sign : "muted");
}

/** @param {Pen} pen @param {Point} at @param {number} unit @param {string} colour */
function drawSign(pen, at, unit, colour) {
  const [room, outcome] = [roomOf(unit), unit - FIRST_OUTCOME];
  if (room)
    label(pen, room[0].toUpperCase(), [at[0], at[1] + 0.5], { colour, weight: 650, size: 11.5 });
  else if (outcome < 0) arrow(pen, at, unit - FIRST_DOOR, 4.8, ink(colour));
  else if (outcome === 2) disc(pen, at, 3, "transparent", ink(colour));
  else exitSign(pen, at, outcome - Number(outcome > 2), 7.5, ink(colour));
}

/** The colour that a unit stands for, if any. @param {number} unit */
const roomOf = (unit) => (unit < FIRST_OUTCOME ? COLOURS[unit % FIRST_NEXT_ROOM] : undefined);
