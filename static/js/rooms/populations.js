import { words } from "../core/format.js";

/** @import { View } from "../core/types.js" */

/** A name for each run, from whatever sets it apart. @param {View} view */
export function populationNames({ runs }) {
  const varied = Object.keys(runs[0].parameters).filter(
    (name) => name !== "lobectomy" && new Set(runs.map((run) => run.parameters[name])).size > 1,
  );
  return runs.map(({ parameters }) =>
    [
      parameters.lobectomy ? "Lobectomised" : "Intact",
      ...varied.map((name) => `${words(name).toLowerCase()} ${parameters[name]}`),
    ].join(", "),
  );
}
