/** The triple-T maze from above, and the agent's figure. */

import { between, box, disc, during, ink, label, line } from "../core/drawing.js";
import { exitSign } from "./signs.js";
import { COLOURS, FIRST_EXIT } from "./types.js";

/** @import { Pen, Point } from "../core/drawing.js" */
/** @import { Layout } from "./types.js" */

/** @type {Point} */
export const PLAN = [440, 400];
/** @type {Point} */
export const ROOM = [80, 84];
export const NORTH = -Math.PI / 2;
export const EXIT_RADIUS = 25;
const EXITS = ["big reward", "small reward", "small punishment", "big punishment"];
const [INTRO_Y, ROOMS_Y, EXITS_Y, CORRIDOR] = [330, 196, 72, 28];

/** @param {Layout} layout @param {number} room @returns {Point} */
export function centre({ rooms, results }, room) {
  if (room === rooms.intro) return [220, INTRO_Y];
  return [results[rooms.intro][0] === room ? 112 : 328, ROOMS_Y];
}

/** From the middle of a room, through a door, to whatever lies behind it.
 * @param {Layout} layout @param {number} room @param {number} door @returns {Point[]} */
export function route(layout, room, door) {
  const [x, y] = centre(layout, room);
  const intro = room === layout.rooms.intro;
  const corner = x + (door ? 1 : -1) * (intro ? 108 : 66);
  return [
    [x, y],
    [corner, y],
    [corner, intro ? ROOMS_Y : EXITS_Y],
  ];
}

/** Part of a route, which stops short of an exit so as not to hide its sign.
 * @param {Point[]} path @param {number} share */
export function along([start, corner, goal], share) {
  /** @type {Point} */
  const end = [goal[0], Math.max(goal[1], EXITS_Y + EXIT_RADIUS + 14)];
  const [first, second] = [Math.abs(corner[0] - start[0]), corner[1] - end[1]];
  const gone = share * (first + second);
  const sideways = corner[0] < start[0] ? -Math.PI : 0;
  const turn = during(gone, first - 12, first + 12) + 1 - during(gone, 0, 10);
  const heading = sideways + (NORTH - sideways) * turn;
  const turned = gone > first;
  const at = turned
    ? between(corner, end, (gone - first) / second)
    : between(start, corner, gone / first);
  return { at, heading, trail: turned ? [start, corner, at] : [start, at] };
}

/** @param {Layout} layout */
function doorsOf(layout) {
  return layout.results.flatMap((results, room) =>
    results.map((result, door) => ({ result, path: route(layout, room, door) })),
  );
}

/** @param {Pen} pen @param {Layout} layout */
export function drawPlan(pen, layout) {
  const doors = doorsOf(layout);
  drawCorridors(
    pen,
    doors.map((door) => door.path),
  );
  for (const room of COLOURS.keys()) drawRoom(pen, centre(layout, room), room);
  for (const { result, path } of doors.filter((door) => door.result >= FIRST_EXIT)) {
    drawExit(pen, path[2], result, EXIT_RADIUS);
    EXITS[result - FIRST_EXIT].split(" ").forEach((word, row) => {
      label(pen, word, [path[2][0], 19 + 14 * row]);
    });
  }
  label(pen, "intro room", [220, INTRO_Y + ROOM[1] / 2 + 16]);
}

/** Bolder than the plan, and with no words. @param {Pen} pen @param {Layout} layout */
export function drawThumbnail(pen, layout) {
  for (const { result, path } of doorsOf(layout)) {
    line(pen, along(path, 1).trail, ink("maze-wall"), 8);
    if (result < FIRST_EXIT) continue;
    exitSign(pen, [path[2][0], EXITS_Y - 20], result - FIRST_EXIT, 48, exitInk(result));
  }
  for (const room of COLOURS.keys()) drawRoomTile(pen, centre(layout, room), room, 100);
}

/** @param {Pen} pen @param {Point[][]} corridors */
export function drawCorridors(pen, corridors) {
  for (const path of corridors) line(pen, path, ink("maze-wall"), CORRIDOR + 4);
  for (const path of corridors) line(pen, path, ink("maze-floor"), CORRIDOR);
}

/** @param {Pen} pen @param {Point} at @param {number} room */
export function drawRoom(pen, [x, y], room) {
  box(pen, [x, y], ROOM, 14, ink(`room-${COLOURS[room]}`), ink("maze-wall"));
  for (const side of [-1, 1])
    box(pen, [x + (side * ROOM[0]) / 2, y], [7, CORRIDOR], 2, ink("door"));
  label(pen, COLOURS[room], [x, y - 29], { colour: "room-text", weight: 650, size: 13 });
}

/** A room as a lettered square. @param {Pen} pen @param {Point} at @param {number} room
 * @param {number} side */
export function drawRoomTile(pen, [x, y], room, side) {
  const name = COLOURS[room];
  box(pen, [x, y], [side, side], side / 5, ink(`room-${name}`), ink("maze-wall"), side / 24);
  const style = { colour: "room-text", weight: 650, size: 0.58 * side };
  label(pen, name[0].toUpperCase(), [x, y + 0.03 * side], style);
}

/** @param {Pen} pen @param {Point} at @param {number} result @param {number} radius */
export function drawExit(pen, at, result, radius) {
  disc(pen, at, radius, ink("card"), ink("maze-wall"), 2);
  exitSign(pen, at, result - FIRST_EXIT, 0.72 * radius, exitInk(result));
}

/** @param {number} result */
export const exitInk = (result) => ink(result - FIRST_EXIT < 2 ? "reward" : "punishment");

/** @param {Pen} pen @param {Point} at @param {number} heading
 * @param {string} [ghost] The outline of an agent that is only a thought. */
export function drawAgent(pen, at, heading, ghost) {
  pen.save();
  pen.translate(...at);
  pen.rotate(heading);
  pen.setLineDash(ghost ? [4, 3.5] : []);
  disc(pen, [0, 0], 14, ink(ghost ? "ghost" : "agent"), ghost ?? "#fff", 2);
  for (const side of [-5.2, 5.2]) {
    if (!ghost) disc(pen, [5, side], 4.4, "#fff");
    disc(pen, [6.4, side], 2.2, ghost ?? "#1b1d29");
  }
  pen.restore();
}
