/** Creatures, berries and the predator. One unit is a cell, and a creature faces along x. */

import { colour } from "../core/appearance.js";
import { disc, line, stroke } from "../core/drawing.js";

/** @import { Pen, Point } from "../core/drawing.js" */

const BODY = new Path2D(
  "M.72 -.4C1.45 -.55 1.45 .55 .72 .4C.55 1.05 -1.25 1.1 -1.25 0C-1.25 -1.1 .55 -1.05 .72 -.4Z",
);
const SEAMS = new Path2D("M-1.2 0H.45M.55 -.58Q.3 0 .55 .58");
const LEGS = [0.2, -0.2].map(
  (swing) =>
    new Path2D(
      `M${0.75 + swing} -1.05L.3 -.5V.5L${0.75 - swing} 1.05M${-0.2 - swing} -1.2L${-0.2 + swing} 1.2` +
        `M${-1.1 + swing} -1.05L-.6 -.5V.5L${-1.1 - swing} 1.05M1.75 -.5L1.1 0L1.75 .5`,
    ),
);
const BIRD = new Path2D(
  "M1.5 0L.9 -.25L.6 -.35C1.2 -1.3 .6 -2.3 -.6 -3.1C-.2 -2 -.2 -1.1 -.45 -.3L-1.7 -.55L-1.45 0" +
    "L-1.7 .55L-.45 .3C-.2 1.1 -.2 2 -.6 3.1C.6 2.3 1.2 1.3 .6 .35L.9 .25Z",
);
const CROSS = new Path2D("M-.4 -.4L.4 .4M-.4 .4L.4 -.4");
const [BRIGHT, DARK] = ["#fff", "#14161c"];

/** @param {Pen} pen @param {string} fill @param {number} stride 0 or 1. @param {boolean} outlined */
export function drawCreature(pen, fill, stride, outlined) {
  if (outlined) {
    stroke(pen, LEGS[stride], BRIGHT, 0.46);
    stroke(pen, BODY, BRIGHT, 0.85);
  }
  stroke(pen, LEGS[stride], outlined ? DARK : fill, outlined ? 0.16 : 0.2);
  if (outlined) stroke(pen, BODY, DARK, 0.3);
  pen.fillStyle = fill;
  pen.fill(BODY);
  stroke(pen, SEAMS, "#0000001c", 0.1);
}

/** @param {Pen} pen @param {ArrayLike<number>} places x and y in turn, in `fine` parts of a cell. */
export function drawBerries(pen, places, fine = 1) {
  pen.fillStyle = colour("--berry");
  for (let index = 0; index < places.length; index += 2) {
    pen.beginPath();
    pen.arc(places[index] / fine, places[index + 1] / fine, 0.3, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** The predator flies off from where it struck. @param {Pen} pen @param {number} progress 0 to 1. */
export function drawStrike(pen, progress) {
  pen.globalAlpha = 1 - progress * progress;
  disc(pen, [0, 0], 1.2 + progress, "transparent", BRIGHT, 0.18);
  pen.translate(9 * progress * progress, 0);
  pen.scale(0.75 + 0.5 * progress, 0.75 + 0.5 * progress);
  stroke(pen, BIRD, BRIGHT, 0.22);
  pen.fillStyle = DARK;
  pen.fill(BIRD);
}

/** Where a creature was taken. @param {Pen} pen */
export function drawCross(pen) {
  stroke(pen, CROSS, DARK, 0.42);
  stroke(pen, CROSS, BRIGHT, 0.18);
}

/** A ring that shows on any ground. @param {Pen} pen @param {Point} at @param {number} radius */
export function drawRing(pen, at, radius) {
  disc(pen, at, radius, "transparent", BRIGHT, 0.5);
  disc(pen, at, radius, "transparent", colour("--chosen"), 0.26);
}

/** The two spots of ground that a creature sees ahead. @param {Pen} pen
 * @param {{ahead: number, aside: number}} eye */
export function drawSight(pen, { ahead, aside }) {
  for (const side of [-aside, aside]) {
    /** @type {Point[]} */
    const ray = [0.53, 0.85].map((share) => [share * ahead, share * side]);
    line(pen, ray, BRIGHT, 0.2);
    drawRing(pen, [ahead, side], 0.5);
  }
}
