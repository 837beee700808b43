/** Runs side by side are called after the parameters in which they differ. */

import { pageData } from "./dom.js";
import { words } from "./format.js";

/** @import { ModelDescription, Snapshot } from "./types.js" */

const LONGEST_VALUE = 20;

/** @type {ModelDescription} */
const { parameters: declarations } = pageData("model");

/** The names of those parameters. @param {Snapshot} snapshot */
export const differences = ({ runs }) =>
  Object.keys(declarations).filter((name) =>
    runs.some((run) => run.parameters[name] !== runs[0].parameters[name]),
  );

/** @param {Snapshot} snapshot @param {number} index @param {string[]} [names] The parameters to tell. */
export function runName(snapshot, index, names = differences(snapshot)) {
  const parts = names.map((name) => {
    const value = snapshot.runs[index].parameters[name];
    const text = typeof value === "boolean" ? (value ? "on" : "off") : String(value);
    if (declarations[name].enum) return declarations[name].labels[text] ?? words(text);
    return `${words(name)} ${text.slice(0, LONGEST_VALUE)}`;
  });
  return parts.join(", ") || `Run ${index + 1}`;
}

/** @param {Snapshot | null} snapshot */
export const runNames = (snapshot) =>
  snapshot?.runs.map((_, index) => runName(snapshot, index)) ?? [];
