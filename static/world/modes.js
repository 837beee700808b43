/** The five modes: their switches, and how a run is named and coloured. */

import { byId, setText } from "../core/dom.js";
import { differences, runName } from "../core/run-names.js";

/** @import { Lab, RunSnapshot, Snapshot } from "./types.js" */

/** @type {Record<string, string>} */
const MEANINGS = {
  both: "What is learned is never inherited. The values that teach it are.",
  learning: "Children are exact clones, though the founders’ lines still compete.",
  evolution: "Each agent’s weights stay as they are now.",
  neither: "Clones with fixed weights. The founders’ lines still compete.",
  random: "Agents ignore their brains and move by chance.",
};

/** @type {Record<string, string>} */
const LAMARCKIAN_MEANINGS = {
  ...MEANINGS,
  both: "With Lamarck’s inheritance, what is learned is written into the children’s genes.",
  learning: "Children are clones, but for what their parent has learned.",
};

/** Whether `freeze_at` has switched off what the mode would have on. @param {RunSnapshot} run */
export const isFrozen = ({ parameters: { mode, freeze_at }, step }) =>
  mode !== "neither" && mode !== "random" && freeze_at !== 0 && Number(freeze_at) <= step;

/** What tells a run from the others, or else its mode. @param {Snapshot} snapshot @param {number} index */
export const runLabel = (snapshot, index) =>
  runName(snapshot, index, differences(snapshot).length ? differences(snapshot) : ["mode"]);

/** Its mode's colour, which runs of one mode share. @param {Snapshot} snapshot @param {number} index */
export const runColour = (snapshot, index) => `--mode-${snapshot.runs[index].parameters.mode}`;

/** @param {Lab} lab */
export function mountSwitches(lab) {
  const learning = byId("learning", HTMLInputElement);
  const evolution = byId("evolution", HTMLInputElement);
  const randomWalk = byId("random-walk");
  let lastWithBrains = "both";
  let frozenRuns = 0;

  function show() {
    if (!lab.snapshot) return;
    const { parameters } = lab.snapshot.runs[0];
    const mode = `${parameters.mode}`;
    frozenRuns = lab.snapshot.runs.filter(isFrozen).length;
    const frozen = frozenRuns === lab.snapshot.runs.length;
    if (mode !== "random") lastWithBrains = mode;
    learning.checked = !frozen && (mode === "both" || mode === "learning");
    evolution.checked = !frozen && (mode === "both" || mode === "evolution");
    learning.disabled = evolution.disabled = frozen;
    randomWalk.ariaPressed = `${mode === "random"}`;
    const freeze = frozen
      ? "Both are held off by Freeze at, under All parameters."
      : "In some runs both are held off by Freeze at.";
    const isLamarckian = lab.snapshot.runs.some((run) => run.parameters.inheritance === "lamarck");
    const meanings = isLamarckian ? LAMARCKIAN_MEANINGS : MEANINGS;
    setText(byId("mode-meaning"), frozenRuns ? freeze : meanings[mode]);
    // One pair of switches would make the modes under comparison all the same.
    byId("switches").hidden = differences(lab.snapshot).includes("mode");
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
  lab.onFrame(({ runs }) => runs.filter(isFrozen).length !== frozenRuns && show());
}
