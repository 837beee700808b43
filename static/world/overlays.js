/** What is drawn over a meadow. All but the caption is in units of one cell. */

import { colour, font } from "../core/appearance.js";
import { WAYS } from "./weights.js";

/** @import { Pen } from "../core/drawing.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Mind } from "./types.js" */

const SIGHT = 4;

/**
 * A ring around the followed agent, and its four lines of sight, each ending at what it sees.
 * @param {Pen} pen @param {{x: number, y: number}} place @param {Mind} mind @param {number} pixel
 */
export function drawSight(pen, place, { sees }, pixel) {
  const ring = Math.max(0.95, 7 * pixel);
  const [solid, dashed] = [new Path2D(), new Path2D()];
  solid.arc(0, 0, ring, 0, 2 * Math.PI);
  for (const { action, x, y } of WAYS) {
    const distance = sees[action]?.distance;
    const [line, end] = distance ? [solid, distance - 0.5] : [dashed, SIGHT + 0.5];
    if (end > ring) line.addPath(new Path2D(`M${x * ring} ${y * ring}L${x * end} ${y * end}`));
    if (distance) solid.roundRect(x * distance - 0.5, y * distance - 0.5, 1, 1, 0.25);
  }
  pen.save();
  pen.translate(place.x + 0.5, place.y + 0.5);
  for (const [ink, width] of /** @type {const} */ ([
    ["--card", 4],
    ["--accent", 2],
  ])) {
    Object.assign(pen, { strokeStyle: colour(ink), lineWidth: width * pixel, lineCap: "round" });
    pen.setLineDash([]);
    pen.stroke(solid);
    pen.setLineDash([2 * pixel, 6 * pixel]);
    pen.stroke(dashed);
  }
  pen.restore();
}

/** For a print. @param {Pen} pen @param {string} text @param {number} width @param {number} scale */
export function drawCaption(pen, text, width, scale) {
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  Object.assign(pen, { font: font(12, 550), globalAlpha: 1, fillStyle: colour("--card") });
  pen.fillRect(0, 0, pen.measureText(text).width + 12, 20);
  pen.fillStyle = colour("--ink");
  pen.fillText(text, 6, 14, width - 12);
}

/** The stroke so far, and the tip. @param {Pen} pen @param {Brush} brush @param {Camera} camera */
export function drawBrush(pen, { stroke, tip, radius, erases }, { size, scale }) {
  /** @param {number[][]} cells */
  function discs(cells) {
    const path = new Path2D();
    for (const [x, y] of cells) {
      path.moveTo(x + radius + 1, y + 0.5);
      path.arc(x + 0.5, y + 0.5, radius + 0.5, 0, 2 * Math.PI);
    }
    return path;
  }
  const ink = colour(erases ? "--danger" : "--accent");
  Object.assign(pen, { strokeStyle: ink, fillStyle: ink, lineWidth: 2 / scale });
  pen.save();
  pen.clip(new Path2D(`M0 0H${size}V${size}H0z`));
  pen.stroke(discs(tip ? [tip] : []));
  pen.globalAlpha = 0.35;
  pen.fill(discs(stroke));
  pen.restore();
}
