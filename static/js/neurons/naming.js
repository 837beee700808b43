/** What units, weights, and patterns are called, and how their numbers are written. */

import { decimal, figure } from "../core/format.js";

/** @import { Outline, Pattern, Scene } from "./bench.js" */
/** @import { Unit } from "./network.js" */

/** Without trailing zeros. @param {number} value */
export const brief = (value, places = 3) =>
  decimal(value, places).replace(/\.0+$|(\.\d*?)0+$/, "$1");

/**
 * @param {Scene} scene
 * @param {Unit} unit
 */
export function unitName({ outline, network }, { layer, unit }) {
  if (layer === 0) return outline.inputNames[unit];
  if (layer === network.last) return outline.targetNames[unit];
  return network.last > 2 ? `h${layer}.${unit + 1}` : `h${unit + 1}`;
}

/**
 * @param {Scene} scene
 * @param {number} number
 */
export function weightName(scene, number) {
  const { layer, unit, source } = scene.network.locate(number);
  const name = unitName(scene, { layer, unit });
  if (source === scene.network.sizes[layer - 1]) return `θ of ${name}`;
  return `${unitName(scene, { layer: layer - 1, unit: source })} → ${name}`;
}

/**
 * @param {Outline} outline
 * @param {Pattern} pattern
 */
export function patternName(outline, { name, row, inputs }) {
  if (name) return name;
  const spelt = outline.bits && inputs.length <= 4;
  return spelt ? `(${Array.from(inputs).join(", ")})` : `pattern ${row + 1}`;
}

/**
 * A value as the user's table has it. Columns count the inputs, then the targets.
 * @param {Outline} outline
 * @param {number} column
 * @param {number} value
 */
export function unscaled({ scaling }, column, value) {
  const [offset, factor] = scaling.subarray(2 * column);
  const original = offset + factor * value;
  return figure(Math.abs(original) < 1e-6 * Math.abs(factor) ? 0 : original).replace("-", "−");
}
