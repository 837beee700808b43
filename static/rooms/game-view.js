/** What the visitor sees in the game: one room and one thought, and the whole maze at the end. */

import { box, disc, fit, ink, label } from "../core/drawing.js";
import { drawWalk } from "./maze.js";
import {
  drawAgent,
  drawCorridors,
  drawExit,
  drawPlan,
  drawRoom,
  drawRoomTile,
  NORTH,
  PLAN,
} from "./plan.js";
import { arrow } from "./signs.js";
import { DOORS, FIRST_EXIT } from "./types.js";

/** @import { Pen, Point } from "../core/drawing.js" */
/** @import { Round } from "./round.js" */

const ZOOM = 1.55;

/** @param {Pen} pen @param {Point} space @param {Round} round */
export function drawRound(pen, space, round) {
  fit(pen, space, PLAN);
  if (round.over) {
    drawPlan(pen, round.layout);
    drawWalk(pen, round.layout, round.deeds, 1);
    return;
  }
  drawBubble(pen, round);
  pen.translate(220, 295);
  pen.scale(ZOOM, ZOOM);
  /** @type {Point[]} */
  const ends = [-105, 105].map((x) => [x, 0]);
  drawCorridors(pen, [ends]);
  for (const end of ends) label(pen, "?", end, { size: 17, weight: 650 });
  drawRoom(pen, [0, 0], round.room);
  drawAgent(pen, [0, 4], NORTH);
}

/** @param {Pen} pen @param {Round} round */
function drawBubble(pen, round) {
  const { room, door, result, asked } = round.latest;
  const colour = asked ? "accent" : "muted";
  const fill = ink(asked ? "accent-soft" : "maze-floor");
  for (const bubble of [0, 1])
    disc(pen, [220, 214 - 22 * bubble], 4 + 3 * bubble, fill, ink(colour));
  pen.setLineDash([6, 5]);
  box(pen, [220, 105], [290, 136], 44, fill, ink(colour));
  pen.setLineDash([]);
  const mark = !asked ? "unasked" : room === round.room ? "asked" : "imagined";
  box(pen, [220, 37], [76, 20], 10, ink(colour));
  label(pen, mark, [220, 37], { colour: "on-accent", weight: 650 });
  // Laid out as it would be walked: the result lies on the side of the door.
  const side = door ? 1 : -1;
  drawRoomTile(pen, [220 - 84 * side, 107], room, 62);
  arrow(pen, [220, 99], door, 13, ink(colour));
  label(pen, `${DOORS[door]} door`, [220, 128], { colour, weight: 600 });
  if (result >= FIRST_EXIT) drawExit(pen, [220 + 84 * side, 107], result, 33);
  else drawRoomTile(pen, [220 + 84 * side, 107], result, 62);
}
