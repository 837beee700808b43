/** Deaths in words. */

import { count, percent } from "../core/format.js";
import { runLabel } from "./modes.js";

/** @import { View } from "../core/types.js" */

/** @type {Record<string, string>} */
export const CAUSES = {
  hunger: "hunger",
  predator: "predators",
  fight: "fights",
  stone: "walking into stones",
  tree: "falling trees",
  poison: "poison",
  eraser: "the eraser",
};

/** @param {View} view @param {number} index */
export function explainExtinction(view, index) {
  const { step, metrics } = view.runs[index];
  const tolls = Object.keys(CAUSES).map((cause) => ({ cause, dead: metrics[`deaths_${cause}`] }));
  const main = tolls.reduce((most, other) => (other.dead > most.dead ? other : most));
  const share = percent(main.dead / tolls.reduce((sum, { dead }) => sum + dead, 0));
  const which = view.runs.length > 1 ? `${runLabel(view, index)}: e` : "E";
  return `${which}xtinct at tick ${count(step)}. The main cause of death was ${CAUSES[main.cause]} (${share}).`;
}
