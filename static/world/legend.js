/** The legend and other small symbols, drawn with the meadow's own artwork. */

import { byId, element, inputsNamed } from "../core/dom.js";
import { words } from "../core/format.js";
import { symbolCanvas } from "../core/surface.js";
import { drawAgent, drawGrass, drawPredator, drawRemains, drawStone, drawTree } from "./artwork.js";

/** @typedef {[cellsAcross: number, draw: (pen: CanvasRenderingContext2D) => void]} Drawing */

/** @type {Record<string, Drawing>} */
const DRAWINGS = {
  agent: [1.65, (pen) => drawAgent(pen, 7, 0)],
  hungry: [1.65, (pen) => drawAgent(pen, 0, 0)],
  wounded: [1.65, (pen) => drawAgent(pen, 4, 2)],
  predator: [2, (pen) => drawPredator(pen, 0)],
  grass: [1.3, (pen) => drawGrass(pen, 0)],
  tree: [1.9, (pen) => drawTree(pen, 0)],
  stone: [1.5, (pen) => drawStone(pen, 0)],
  remains: [1.2, (pen) => drawRemains(pen, 0)],
};
/** @type {Record<string, string>} */
const LABELS = { agent: "Well-fed agent", tree: "Tree, a refuge" };

/** @param {string} kind */
export const symbol = (kind) => symbolCanvas(...DRAWINGS[kind]);

export function mountLegend() {
  for (const kind of Object.keys(DRAWINGS)) {
    byId("symbols").append(element("li", {}, symbol(kind), LABELS[kind] ?? words(kind)));
  }
  for (const input of inputsNamed("thing"))
    input.after(symbol(input.value.replace(/([^s])s$/, "$1")));
}
