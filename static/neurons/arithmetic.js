/** One unit's sums, written out in numbers: its answer, and how it learned from a pattern. */

import { asTyped, brief, neverZero } from "./naming.js";

/** @import { Scene } from "./page-state.js" */
/** @import { Update } from "./types.js" */
/** @typedef {[symbol: string, working: string, result: string]} Line */

const MOST_TERMS = 3;

/** In brackets if it is negative. @param {number} value */
const factor = (value, places = 3) => brief(value, places).replace(/^−.*/, "($&)");

/** @param {number} weight */
const weightFactor = (weight) => asTyped(weight).replace(/^-(.*)/, "(−$1)");

/**
 * @param {Scene} scene
 * @param {{sources: number[], weights: number[], net: number, output: number}} sum The last source
 *   is the −1 that the threshold listens to.
 * @returns {Line[]}
 */
export function workings({ network, unit, update, pattern }, { sources, weights, net, output }) {
  const activation = network.activations[unit.layer];
  const terms = weights.slice(0, -1).map((w, i) => `${weightFactor(w)}×${factor(sources[i])}`);
  const threshold = weights[terms.length];
  const total =
    terms.length <= MOST_TERMS ? terms.join(" + ") : `Σ w x − θ = ${brief(net + threshold)}`;
  /** @type {Line[]} */
  const lines = [
    ["net", `${total} − ${weightFactor(threshold)}`, neverZero(net)],
    ["y", `${activation}(${neverZero(net)})`, brief(output)],
  ];
  if (!update) return lines;
  const isOutput = unit.layer === network.last;
  const blame = isOutput
    ? missed(activation, pattern.targets[unit.unit], update)
    : passedBack(update);
  return [
    ...lines,
    ["δ", blame, brief(update.delta, 4)],
    [
      "Δw",
      `η δ x = ${brief(update.rate)} × ${factor(update.delta, 4)} x`,
      `${brief(update.rate * update.delta, 4)} x`,
    ],
  ];
}

/** @type {(activation: string, target: number, update: Update) => string} */
function missed(activation, target, { net, output, slope }) {
  if (activation === "sign") return `t − net = ${brief(2 * target - 1)} − ${factor(net)}`;
  const difference = `${brief(target)} − ${factor(output)}`;
  if (activation !== "logistic") return `t − y = ${difference}`;
  return `(t − y) y(1 − y) = (${difference}) × ${brief(slope)}`;
}

/** @param {Update} update */
function passedBack({ blame, slope }) {
  const total = blame.reduce((sum, [delta, weight]) => sum + delta * weight, 0);
  const [delta, weight] = blame[0];
  if (blame.length > 1) return `Σ δ′w′ × slope = ${factor(total, 4)} × ${brief(slope)}`;
  return `δ′w′ × slope = ${factor(delta, 4)} × ${factor(weight)} × ${brief(slope)}`;
}
