/** What units, weights, patterns and runs are called, and how their numbers are written. */

import { decimal } from "../core/format.js";
import { differences, runName } from "../core/run-names.js";

/** @import { Pattern, Scene } from "./page-state.js" */
/** @import { Outline, Snapshot, Unit } from "./types.js" */

const ALL_DIGITS = { maximumSignificantDigits: 15 };
const [PLAIN, SHORT] = [
  new Intl.NumberFormat("en", ALL_DIGITS),
  new Intl.NumberFormat("en", { ...ALL_DIGITS, notation: "compact" }),
];

/** Without trailing zeros. @param {number} value */
export const brief = (value, places = 3) =>
  decimal(value, places).replace(/\.0+$|(\.\d*?)0+$/, "$1");

/** For a number whose sign decides an answer. @param {number} value */
export const neverZero = (value) =>
  value && brief(value) === "0"
    ? String(Number(value.toPrecision(1))).replaceAll("-", "−")
    : brief(value);

/** All the digits of a weight that was typed, and three places of any other. @param {number} weight */
export function asTyped(weight) {
  const isShort = Number(weight.toPrecision(7)) === weight;
  return String(isShort ? weight : Number(weight.toFixed(Math.abs(weight) < 100 ? 3 : 0)));
}

/** The names of an output's no and yes, unless they are 0 and 1.
 * @param {Outline} outline @param {number} output */
export function twoClasses(outline, output) {
  const names = outline.twoClasses[output];
  return String(names) === "0,1" ? null : names;
}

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
 * A value as the user's table has it, with enough digits to tell it from the others in its column.
 * Columns count the inputs, then the targets.
 * @param {Outline} outline
 * @param {number} column
 * @param {number} value
 */
export function unscaled({ scaling }, column, value) {
  const [offset, factor] = scaling.subarray(2 * column);
  const original = offset + factor * value;
  const digits = Math.min(Math.ceil(Math.log10(Math.abs(original / factor))) + 3, 15);
  if (!(digits > 0)) return "0";
  const kept = Number(original.toPrecision(digits));
  const size = Math.abs(kept);
  const text =
    size < 1e-4 || size >= 1e15 ? kept.toExponential() : (size < 1e5 ? PLAIN : SHORT).format(kept);
  return text.replaceAll("-", "−");
}

/** The text of edited patterns would make a poor name. @param {Snapshot | null} snapshot */
export function runTitles(snapshot) {
  if (!snapshot) return [];
  const telling = differences(snapshot).filter((name) => name !== "own_patterns");
  return snapshot.runs.map((_, index) => runName(snapshot, index, telling));
}
