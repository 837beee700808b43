/** Reads a brain: 28 inputs by 3 outputs, as in `sim/world/brain.py`. */

export const KINDS = ["stone", "tree", "grass", "predator", "agent", "remains"];
/** In the order of showing, with what to call several. */
export const SIGHTS = Object.entries({
  grass: "grass",
  predator: "predators",
  tree: "trees",
  stone: "stones",
  agent: "agents",
  remains: "remains",
});
export const INNER = { energy: 24, health: 25, shelter: 26, bias: 27 };
/** Clockwise, with y pointing south. */
export const WAYS = [
  { name: "north", arrow: "↑", action: 0, x: 0, y: -1 },
  { name: "east", arrow: "→", action: 1, x: 1, y: 0 },
  { name: "south", arrow: "↓", action: 3, x: 0, y: 1 },
  { name: "west", arrow: "←", action: 2, x: -1, y: 0 },
];
/** The most that a gene can give. */
export const STRONGEST = 1.2;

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
