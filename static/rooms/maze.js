/** A trial in its maze: the agent, its footsteps, and the ghost of what it recalls. */

import { between, box, disc, during, ease, fit, ink, label, line } from "../core/drawing.js";
import { Layer } from "./layer.js";
import {
  along,
  centre,
  drawAgent,
  drawPlan,
  EXIT_RADIUS,
  exitInk,
  NORTH,
  PLAN,
  ROOM,
  route,
} from "./plan.js";
import { FIRST_EXIT, STAY } from "./types.js";

/** @import { Pen, Point } from "../core/drawing.js" */
/** @import { Moment } from "./playhead.js" */
/** @import { Layout, Thought, Trial } from "./types.js" */

const ground = new Layer();

/** @param {Pen} pen @param {Point} space @param {Trial} trial @param {Moment} moment */
export function drawMaze(pen, space, trial, moment) {
  fit(pen, space, PLAN);
  ground.paint(pen, [trial.maze], (own) => drawPlan(own, trial));
  if (moment.act < 0.3) drawThought(pen, trial, trial.thoughts[moment.index], moment);
  drawWalk(pen, trial, trial.thoughts.slice(0, moment.index + 1), ease(moment.act));
}

/** @param {Pen} pen @param {Layout} layout
 * @param {{room: number, action: number}[]} deeds
 * @param {number} share How much of the last deed is done. */
export function drawWalk(pen, layout, deeds, share) {
  const { room, action } = deeds[deeds.length - 1];
  const now = along(route(layout, room, action % STAY), action === STAY ? 0 : share);
  const earlier = deeds.slice(0, -1).filter((deed) => deed.action !== STAY);
  const footsteps = earlier.flatMap((deed) => route(layout, deed.room, deed.action));
  pen.globalAlpha = 0.3;
  line(pen, [...footsteps, ...now.trail], ink("footsteps"), 5);
  const result = layout.results[room][action];
  if (result >= FIRST_EXIT) {
    pen.globalAlpha = during(share, 0.8, 1);
    disc(pen, route(layout, room, action)[2], EXIT_RADIUS, "transparent", exitInk(result), 5);
  }
  pen.globalAlpha = 1;
  drawAgent(pen, now.at, now.heading);
}

/** The ghost drifts to the recalled room, and tries the recalled door.
 * @param {Pen} pen @param {Layout} layout @param {Thought} thought @param {Moment} moment */
function drawThought(pen, layout, thought, moment) {
  const path = route(layout, thought.recalled_room, thought.recalled_door);
  const [real, recalled] = [centre(layout, thought.room), path[0]];
  const colour = ink(thought.prompt === "offered" ? "muted" : "accent");
  pen.save();
  pen.globalAlpha = during(moment.cue, 0, 0.4) * (1 - during(moment.act, 0, 0.3));
  if (thought.imagined) drawImagining(pen, real, recalled, moment.cue);
  const { at, heading, trail } = along(path, ease(moment.recall));
  pen.setLineDash([1, 7]);
  if (moment.recall > 0) {
    line(pen, trail, colour, 3);
    drawAgent(pen, at, heading, colour);
  } else drawAgent(pen, between(real, recalled, ease(moment.cue)), NORTH, colour);
  pen.restore();
}

/** @param {Pen} pen @param {Point} real @param {Point} imagined @param {number} progress */
function drawImagining(pen, real, imagined, progress) {
  const accent = ink("accent");
  for (let bubble = 1; bubble <= 4 * progress; bubble++) {
    const at = between(real, imagined, 0.12 + bubble * 0.115);
    disc(pen, at, 1.5 + 1.4 * bubble, ink("accent-soft"), accent);
  }
  pen.setLineDash([6, 5]);
  box(pen, imagined, [ROOM[0] + 14, ROOM[1] + 14], 20, "transparent", accent, 2.5);
  /** @type {Point} */
  const tag = [imagined[0], imagined[1] - ROOM[1] / 2 - 10];
  box(pen, tag, [70, 19], 10, accent);
  label(pen, "imagined", tag, { colour: "on-accent", weight: 650 });
}
