/** The story of Fig. 85: concrete thought, a plateau, then imagination. */

import { byId, setText } from "../core/dom.js";
import { count } from "../core/format.js";
import { IMAGINING, SOLVED } from "./types.js";

/** @import { Spot } from "./figure.js" */
/** @import { Lab } from "./types.js" */

/** The first recorded generation of each, if it has come. @param {Lab} lab @param {number} run */
export function milestones(lab, run) {
  const [steps, reward, punishment, intro] = [
    "step",
    "population_reward",
    "population_punishment",
    "population_intro",
  ].map((name) => lab.history(run, name));
  // Until the history has arrived, it holds the latest frames alone.
  if (steps[0] > (lab.snapshot?.setup.earliest ?? 0)) return {};
  return {
    concrete: steps.find((_, row) => Math.min(reward[row], punishment[row]) >= SOLVED),
    imagination: steps.find((_, row) => intro[row] >= IMAGINING),
  };
}

/** Of the first population that can imagine. @param {Lab} lab @param {(spot: Spot) => void} open */
export function mountMilestones(lab, open) {
  lab.onHistory(() => {
    const run = Math.max(0, lab.snapshot?.runs.findIndex((r) => !r.parameters.lobectomy) ?? 0);
    const { concrete, imagination } = milestones(lab, run);
    for (const [name, generation] of Object.entries({ concrete, imagination })) {
      const button = byId(`reached-${name}`, HTMLButtonElement);
      button.disabled = generation === undefined;
      button.onclick = () => generation !== undefined && open({ run, generation });
      setText(button.children[0], generation === undefined ? "not yet" : `at ${count(generation)}`);
    }
    const inOrder = concrete !== undefined && concrete < (imagination ?? Infinity);
    byId("plateau").classList.toggle("reached", inOrder);
  });
}
