/** The legend, drawn with the meadow's own artwork. */

import { byId, element } from "../core/dom.js";
import { Surface } from "../core/surface.js";
import { drawAgent, drawGrass, drawPredator, drawRemains, drawStone, drawTree } from "./artwork.js";

/** @type {[label: string, cellsAcross: number, draw: (pen: CanvasRenderingContext2D) => void][]} */
const SYMBOLS = [
  ["Well-fed agent", 1.65, (pen) => drawAgent(pen, 7, 0)],
  ["Hungry", 1.65, (pen) => drawAgent(pen, 0, 0)],
  ["Wounded", 1.65, (pen) => drawAgent(pen, 4, 2)],
  ["Predator", 2, (pen) => drawPredator(pen, 0)],
  ["Grass", 1.3, (pen) => drawGrass(pen, 0)],
  ["Tree, a refuge", 1.9, (pen) => drawTree(pen, 0)],
  ["Stone", 1.5, (pen) => drawStone(pen, 0)],
  ["Remains", 1.2, (pen) => drawRemains(pen, 0)],
];

export function mountLegend() {
  for (const [label, cellsAcross, draw] of SYMBOLS) {
    const canvas = element("canvas", { ariaHidden: "true" });
    byId("symbols").append(element("li", {}, canvas, label));
    new Surface(canvas, null, ({ context, width }) => {
      context.translate(width / 2, width / 2);
      context.scale(width / cellsAcross, width / cellsAcross);
      draw(context);
    });
  }
}
