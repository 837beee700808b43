import { differences, runName } from "../core/run-names.js";

/** @import { View } from "../core/types.js" */

/** A name for each run, from whatever sets it apart. @param {View} view */
export function populationNames(view) {
  const varied = differences(view).filter((name) => name !== "lobectomy");
  const allIntact = view.runs.every((run) => !run.parameters.lobectomy);
  return view.runs.map(({ parameters }, index) => {
    const brain = parameters.lobectomy ? "Lobectomised" : "Intact";
    if (!varied.length) return brain;
    return `${allIntact ? "" : `${brain}, `}${runName(view, index, varied)}`;
  });
}
