/** The legend, drawn with the ground's own artwork. */

import { byId, element } from "../core/dom.js";
import { symbolCanvas } from "../core/surface.js";
import { drawBerries, drawCreature, drawCross, drawRing, drawStrike } from "./artwork.js";
import { shade } from "./palette.js";

/** @type {[label: string, cellsAcross: number, draw: (pen: CanvasRenderingContext2D) => void][]} */
const SYMBOLS = [
  ["Creature", 3.8, (pen) => drawCreature(pen, shade(0.1), 0, false)],
  ["Revealed", 3.8, (pen) => drawCreature(pen, shade(0.7), 0, true)],
  ["Berry", 2.4, (pen) => drawBerries(pen, [0, 0])],
  ["The predator strikes", 5.2, (pen) => drawStrike(pen, 0)],
  ["Taken here", 2.4, drawCross],
  ["Where it looks", 2.4, (pen) => drawRing(pen, [0, 0], 0.5)],
];

export function mountLegend() {
  for (const [label, cellsAcross, draw] of SYMBOLS) {
    byId("symbols").append(element("li", {}, symbolCanvas(cellsAcross, draw), label));
  }
}
