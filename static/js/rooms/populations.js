import { words } from "../core/format.js";

/** @import { View } from "../core/types.js" */

/** A name for each run, from whatever sets it apart. @param {View} view */
export function populationNames({ runs }) {
  const varied = Object.keys(runs[0].parameters).filter(
    (name) => name !== "lobectomy" && new Set(runs.map((run) => run.parameters[name])).size > 1,
  );
  const allIntact = runs.every((run) => !run.parameters.lobectomy);
  return runs.map(({ parameters }) => {
    const settings = varied.map((name) => `${name} ${parameters[name]}`);
    const brain = parameters.lobectomy ? "lobectomised" : "intact";
    return words((allIntact && varied.length ? settings : [brain, ...settings]).join(", "));
  });
}
