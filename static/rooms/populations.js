import { differences, runName } from "../core/run-names.js";

/** @import { Snapshot } from "./types.js" */

/** A name for each run, from whatever sets it apart. @param {Snapshot} snapshot */
export function populationNames(snapshot) {
  const varied = differences(snapshot).filter((name) => name !== "lobectomy");
  const allIntact = snapshot.runs.every((run) => !run.parameters.lobectomy);
  return snapshot.runs.map(({ parameters }, index) => {
    const brain = parameters.lobectomy ? "Lobectomised" : "Intact";
    if (!varied.length) return brain;
    return `${allIntact ? "" : `${brain}, `}${runName(snapshot, index, varied)}`;
  });
}
