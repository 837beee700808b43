/** Deaths in words. */

import { count } from "../core/format.js";
import { runLabel } from "./modes.js";

/** @import { Snapshot } from "./types.js" */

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

/** It tells of the last deaths, since a long past says little of the end. @param {Snapshot} snapshot @param {number} index */
export function explainExtinction(snapshot, index) {
  const { step, frame } = snapshot.runs[index];
  const when =
    snapshot.runs.length > 1
      ? `${runLabel(snapshot, index)}: extinct at tick ${count(step)}.`
      : `Extinct at tick ${count(step)}.`;
  if (!frame.ending) return when;
  const { cause, share, lastCause } = frame.ending;
  const why =
    share > 0.5
      ? `The main cause of the last deaths was ${CAUSES[cause]}.`
      : `The last deaths had several causes, ${CAUSES[cause]} among them.`;
  const last = lastCause === cause ? [] : [`What ended it was ${CAUSES[lastCause]}.`];
  return [when, why, ...last].join(" ");
}
