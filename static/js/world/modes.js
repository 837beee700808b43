/** The five modes: their switches, and how a run is named and coloured. */

import { byId, setText } from "../core/dom.js";
import { words } from "../core/format.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { View } from "../core/types.js" */

/** @type {Record<string, string>} */
const MEANINGS = {
  both: "What is learned is never inherited. The values that teach it are.",
  learning: "Children are exact clones, though the founders’ lines still compete.",
  evolution: "Each agent’s weights stay as they are now.",
  neither: "Clones with fixed weights. The founders’ lines still compete.",
  random: "Agents ignore their brains and move by chance.",
};

/** @type {Record<string, string>} */
const LABELS = JSON.parse(byId("model").textContent ?? "").parameters.mode.labels;

/** @param {View} view @param {string} name */
const varies = (view, name) => new Set(view.runs.map((run) => run.parameters[name])).size > 1;

/** What tells a run from the others, or else its mode. @param {View} view @param {number} index */
export function runLabel(view, index) {
  const { parameters } = view.runs[index];
  const telling = Object.keys(parameters).filter((name) => varies(view, name));
  return (telling.length ? telling : ["mode"])
    .map((name) =>
      name === "mode" ? LABELS[`${parameters.mode}`] : `${words(name)} ${parameters[name]}`,
    )
    .join(", ");
}

/** Its mode's colour, which runs of one mode share. @param {View} view @param {number} index */
export const runColour = (view, index) => `--mode-${view.runs[index].parameters.mode}`;

/** @param {Lab} lab */
export function mountSwitches(lab) {
  const learning = byId("learning", HTMLInputElement);
  const evolution = byId("evolution", HTMLInputElement);
  const randomWalk = byId("random-walk");
  let lastWithBrains = "both";

  function show() {
    if (!lab.view) return;
    const mode = `${lab.view.runs[0].parameters.mode}`;
    if (mode !== "random") lastWithBrains = mode;
    learning.checked = mode === "both" || mode === "learning";
    evolution.checked = mode === "both" || mode === "evolution";
    randomWalk.ariaPressed = `${mode === "random"}`;
    setText(byId("mode-meaning"), MEANINGS[mode]);
    // One pair of switches would make the modes under comparison all the same.
    byId("switches").hidden = varies(lab.view, "mode");
  }

  /** @param {string} mode */
  async function choose(mode) {
    if (!(await lab.change({ mode }))) show();
  }

  learning.onchange = evolution.onchange = () => {
    const choices = learning.checked ? ["learning", "both"] : ["neither", "evolution"];
    choose(choices[Number(evolution.checked)]);
  };
  randomWalk.onclick = () => choose(randomWalk.ariaPressed === "true" ? lastWithBrains : "random");
  lab.onSetup(show);
}
