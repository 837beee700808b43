/** Reads a brain: 28 inputs by 3 outputs, as in `sim/world/brain.py`. */

import { ACTION, KINDS } from "./types.js";

/** In the order of showing, with what to call several. */
export const SIGHTS = Object.entries({
  grass: "grass",
  predator: "predators",
  tree: "trees",
  stone: "stones",
  agent: "agents",
  remains: "remains",
});
/** Clockwise, with y pointing south. */
export const WAYS = [
  { name: "north", arrow: "↑", action: ACTION.north, x: 0, y: -1 },
  { name: "east", arrow: "→", action: ACTION.east, x: 1, y: 0 },
  { name: "south", arrow: "↓", action: ACTION.south, x: 0, y: 1 },
  { name: "west", arrow: "←", action: ACTION.west, x: -1, y: 0 },
];

/** @param {string} kind @param {{action: number}} way */
export const inputOf = (kind, { action }) => action * KINDS.length + KINDS.indexOf(kind);

/** @param {Float32Array} brain @param {number} input */
export const worth = (brain, input) => brain[3 * input];

/**
 * An input's two action weights as one arrow. Both bits high is south, and the low bit alone is east.
 * @param {Float32Array} brain @param {number} input
 */
export function pull(brain, input) {
  const [high, low] = [brain[3 * input + 1], brain[3 * input + 2]];
  return { x: (low - high) / 2, y: (low + high) / 2, high, low };
}
