/** How a colour gene, a kind of ground and a weight look. */

import { onAppearance, scaleColour, weightColour } from "../core/appearance.js";
import { KINDS } from "./types.js";

/** The gene that matches a kind of ground exactly. @param {number} kind */
export const geneOf = (kind) => (kind + 0.5) / KINDS.length;

// One stop lies beyond each end of the genes' range, so that the kinds fall on the others.
const STOPS = ["darkest", ...KINDS, "lightest"].map((name) => `--${name}`);

/** The colour of a gene from 0 to 1. */
export const shade = tabulated((gene) =>
  scaleColour(STOPS, (gene * KINDS.length + 0.5) / (STOPS.length - 1)),
);

const signed = tabulated((share) => weightColour(2 * share - 1));

/** The colour of an activation from −1 to 1. @param {number} level */
export const levelShade = (level) => signed((level + 1) / 2);

/** Most weights are small, so they get most of the scale. @param {number} weight */
export const strength = (weight) => Math.tanh(weight / 2.5);

/** @param {number} weight */
export const weightShade = (weight) => levelShade(strength(weight));

/**
 * A scale from 0 to 1 as a table, since thousands of colours are needed at a time.
 * @param {(share: number) => string} scale
 */
function tabulated(scale, steps = 200) {
  /** @type {string[]} */
  let table = [];
  onAppearance(() => {
    table = [];
  });
  return (/** @type {number} */ share) => {
    const index = Math.round(share * steps);
    table[index] ??= scale(index / steps);
    return table[index];
  };
}
