/** The signs that the maze, the mind and the panels share. */

import { ink, star, stroke } from "../core/drawing.js";

/** @import { Pen, Point } from "../core/drawing.js" */

/** @param {Pen} pen @param {Point} at @param {number} door @param {number} size
 * @param {string} colour */
export function arrow(pen, [x, y], door, size, colour) {
  const reach = door ? size : -size;
  const path = `M${x - reach} ${y}h${2 * reach}m${-reach} ${-0.9 * size}l${reach} ${0.9 * size}l${-reach} ${0.9 * size}`;
  stroke(pen, path, colour, size / 3);
}

/** The mark of surgery. @param {Pen} pen @param {Point} at @param {number} size */
export function cross(pen, [x, y], size) {
  const path = `M${x - size} ${y - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`;
  stroke(pen, path, ink("card"), 6);
  stroke(pen, path, ink("cut"), 3);
}

const BOLT = new Path2D("M.3 -1L-.62 .18H-.08L-.3 1L.62 -.2H.08Z");

/** A star for a reward and a bolt for a punishment, large or small.
 * @param {Pen} pen @param {Point} at @param {number} exit From 0, the big reward, to 3.
 * @param {number} radius @param {string} fill */
export function exitSign(pen, at, exit, radius, fill) {
  const size = radius * (exit % 3 ? 0.6 : 1);
  if (exit < 2) return star(pen, at, size, fill);
  pen.save();
  pen.transform(size, 0, 0, size, ...at);
  pen.fillStyle = fill;
  pen.fill(BOLT);
  pen.restore();
}
