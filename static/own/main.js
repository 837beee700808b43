import { count, words } from "../core/format.js";
import { openLab } from "../core/page.js";
import { runName } from "../core/run-names.js";

/** @import { Lab } from "../core/lab.js" */

/** @type {Lab} */
const lab = openLab({
  explainStop({ step, stopped }, index) {
    const { snapshot, model } = lab;
    const who = snapshot && snapshot.runs.length > 1 ? runName(snapshot, index) : "The run";
    const why = stopped === "stopped" ? "" : ` ${words(String(stopped)).replace(/\.$/, "")}.`;
    return { text: `${who} stopped at ${model.stepName} ${count(step)}.${why}` };
  },
});
