/** The triple-T maze from above, with the agent and the ghost of what it recalls. */

import { between, disc, during, ease, exitSign, fit, ink, label, line, paint } from "./drawing.js";
import { COLOURS, FIRST_EXIT, STAY } from "./trial.js";

/** @import {Pen, Point} from "./drawing.js" */
/** @import {Moment, Thought, Trial} from "./trial.js" */

const EXITS = ["big reward", "small reward", "small punishment", "big punishment"];
const [INTRO_Y, ROOMS_Y, EXITS_Y] = [322, 190, 72];
const [ROOM_WIDTH, ROOM_HEIGHT, CORRIDOR] = [72, 84, 26];

/** @param {Pen} pen @param {Point} space @param {Trial} trial
 * @param {Moment} moment */
export function drawMaze(pen, space, trial, moment) {
  fit(pen, space, [440, 400]);
  const thought = trial.thoughts[moment.index];
  drawFloors(pen, trial);
  drawExits(pen, trial);
  const walking = thought.action !== STAY;
  const path = route(trial, thought.room, walking ? thought.action : 0);
  const { at, heading } = along(path, walking ? ease(moment.act) : 0);
  if (moment.act < 0.3) drawThought(pen, trial, thought, moment);
  const shrink = moment.over && walking ? 0.8 : 1;
  drawAgent(pen, at, moment.act > 0 && walking ? heading : -Math.PI / 2, false, shrink);
}

/** @param {Trial} trial @param {number} room @returns {Point} */
function centre(trial, room) {
  if (room === trial.intro) return [220, INTRO_Y];
  return [trial.results[trial.intro][0] === room ? 112 : 328, ROOMS_Y];
}

/** From the middle of a room, through a door, to whatever lies behind it.
 * @param {Trial} trial @param {number} room @param {number} door @returns {Point[]} */
function route(trial, room, door) {
  const [x, y] = centre(trial, room);
  const intro = room === trial.intro;
  const corner = x + (door ? 1 : -1) * (intro ? 108 : 62);
  return [
    [x, y],
    [corner, y],
    [corner, intro ? ROOMS_Y : EXITS_Y + (CORRIDOR + 12)],
  ];
}

/** @param {Point[]} path @param {number} share */
function along([start, corner, end], share) {
  const [first, second] = [Math.abs(corner[0] - start[0]), Math.abs(end[1] - corner[1])];
  const gone = share * (first + second);
  const sideways = corner[0] < start[0] ? -Math.PI : 0;
  const heading = sideways + (-Math.PI / 2 - sideways) * during(gone, first - 12, first + 12);
  const turned = gone > first;
  const at = turned
    ? between(corner, end, (gone - first) / second)
    : between(start, corner, gone / first);
  return { at, heading };
}

/** @param {Pen} pen @param {Trial} trial */
function drawFloors(pen, trial) {
  const corridors = [0, 1, 2].flatMap((room) => [route(trial, room, 0), route(trial, room, 1)]);
  for (const path of corridors) path[2][1] = Math.min(path[2][1], path[1][1] - ROOMS_Y + EXITS_Y);
  for (const path of corridors) line(pen, path, ink("maze-wall"), CORRIDOR + 4);
  for (const path of corridors) line(pen, path, ink("maze-floor"), CORRIDOR);
  COLOURS.forEach((colour, room) => {
    const [x, y] = centre(trial, room);
    const [left, top] = [x - ROOM_WIDTH / 2, y - ROOM_HEIGHT / 2];
    pen.beginPath();
    pen.roundRect(left, top, ROOM_WIDTH, ROOM_HEIGHT, 12);
    paint(pen, ink(`room-${colour}`), ink("maze-wall"), 2);
    for (const side of [left, left + ROOM_WIDTH]) {
      pen.fillStyle = ink("maze-floor");
      pen.fillRect(side - 2, y - CORRIDOR / 2, 4, CORRIDOR);
    }
    label(pen, colour, [x, top + 14], { colour: "room-text", weight: 650, size: 13 });
  });
  label(pen, "intro room", [220, INTRO_Y + ROOM_HEIGHT / 2 + 14]);
}

/** @param {Pen} pen @param {Trial} trial */
function drawExits(pen, trial) {
  trial.results.forEach((results, room) => {
    if (room === trial.intro) return;
    results.forEach((result, door) => {
      const [exit, x] = [result - FIRST_EXIT, route(trial, room, door)[2][0]];
      disc(pen, [x, EXITS_Y], 24, ink("maze-floor"), ink("maze-wall"), 2);
      exitSign(pen, [x, EXITS_Y], exit, 17, ink(exit < 2 ? "reward" : "punishment"));
      EXITS[exit].split(" ").forEach((word, row) => {
        label(pen, word, [x, 20 + 14 * row]);
      });
    });
  });
}

/** The ghost drifts to the recalled room, and tries the recalled door.
 * @param {Pen} pen @param {Trial} trial @param {Thought} thought
 * @param {Moment} moment */
function drawThought(pen, trial, thought, moment) {
  const path = route(trial, thought.recalled_room, thought.recalled_door);
  const [real, [x, y]] = [centre(trial, thought.room), path[0]];
  const colour = ink(thought.prompt === "offered" ? "muted" : "accent");
  pen.save();
  pen.globalAlpha = during(moment.cue, 0, 0.4) * (1 - during(moment.act, 0, 0.3));
  if (thought.imagined) {
    for (let bubble = 1; bubble <= 5 * moment.cue; bubble++) {
      disc(pen, between(real, path[0], 0.1 + bubble * 0.11), 1.5 + bubble, ink("card"), colour);
    }
    pen.setLineDash([6, 5]);
    pen.beginPath();
    pen.roundRect(
      x - ROOM_WIDTH / 2 - 6,
      y - ROOM_HEIGHT / 2 - 6,
      ROOM_WIDTH + 12,
      ROOM_HEIGHT + 12,
      17,
    );
    paint(pen, "transparent", colour, 2.5);
    label(pen, "imagined", [x, y - ROOM_HEIGHT / 2 - 18], { colour: "accent", weight: 650 });
  }
  const { at, heading } = along(path, ease(moment.recall));
  pen.setLineDash([1, 7]);
  if (moment.recall > 0) line(pen, at[1] < y ? [path[0], path[1], at] : [path[0], at], colour, 3);
  pen.strokeStyle = colour;
  if (moment.recall > 0) drawAgent(pen, at, heading, true);
  else drawAgent(pen, between(real, path[0], ease(moment.cue)), -Math.PI / 2, true);
  pen.restore();
}

/** A ghost takes its outline from the pen.
 * @param {Pen} pen @param {Point} at @param {number} heading
 * @param {boolean} ghost */
function drawAgent(pen, at, heading, ghost, scale = 1) {
  const outline = ghost ? String(pen.strokeStyle) : ink("card");
  pen.save();
  pen.translate(...at);
  pen.rotate(heading);
  pen.scale(scale, scale);
  pen.setLineDash(ghost ? [4, 3.5] : []);
  disc(pen, [0, 0], 14, ink(ghost ? "ghost" : "agent"), outline, 2);
  for (const side of [-5.2, 5.2]) {
    if (!ghost) disc(pen, [5, side], 4.4, "#fff");
    disc(pen, [6.4, side], 2.2, ghost ? outline : "#1b1d29");
  }
  pen.restore();
}
