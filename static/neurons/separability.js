/** What separates patterns: the inputs that do it best, or a proof that no line can. */

/** @import { Pattern } from "./page-state.js" */
/** @import { Outline } from "./types.js" */

const MOST_OF_A_KIND = 24;

/** @type {WeakMap<Outline, Pattern[][] | null>} */
const known = new WeakMap();

/**
 * Two yeses and two noes whose joining segments cross. A line would have to leave the crossing on
 * both of its sides. Null proves nothing.
 * @param {Outline} outline
 */
export function crossing(outline) {
  const applies = outline.inputNames.length === 2 && outline.marking === "each";
  if (!known.has(outline)) known.set(outline, applies ? search(outline.sample) : null);
  return known.get(outline) ?? null;
}

/**
 * The first `count` inputs, ordered by their strongest correlation with a target.
 * @param {Outline} outline
 * @param {number} count
 */
export function mostTelling({ sample, targetNames }, count) {
  const targets = targetNames.map((_, unit) => standardised(sample.map((p) => p.targets[unit])));
  const strengths = Array.from({ length: count }, (_, input) => {
    const values = standardised(sample.map((pattern) => pattern.inputs[input]));
    const correlation = (/** @type {number[]} */ target) =>
      Math.abs(values.reduce((sum, value, row) => sum + value * target[row], 0));
    return Math.max(...targets.map(correlation));
  });
  return [...strengths.keys()].sort((one, other) => strengths[other] - strengths[one]);
}

/** With a mean of 0 and a length of 1. @param {number[]} values */
function standardised(values) {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  const length = Math.hypot(...values.map((value) => value - mean)) || 1;
  return values.map((value) => (value - mean) / length);
}

/** @param {Pattern[]} patterns */
function search(patterns) {
  const [noes, yeses] = [0, 1].map((target) => {
    const kind = patterns.filter(({ testing, targets }) => !testing && targets[0] === target);
    const some = kind.filter((_, place) => place % Math.ceil(kind.length / MOST_OF_A_KIND) === 0);
    return some.flatMap((one, place) => some.slice(place + 1).map((other) => [one, other]));
  });
  for (const yes of yeses) {
    const no = noes.find((pair) => straddles(pair, yes) && straddles(yes, pair));
    if (no) return [no, yes];
  }
  return null;
}

/** @type {(pair: Pattern[], segment: Pattern[]) => boolean} */
function straddles(pair, [{ inputs: from }, { inputs: to }]) {
  const side = (/** @type {Pattern} */ { inputs }) =>
    (to[0] - from[0]) * (inputs[1] - from[1]) - (to[1] - from[1]) * (inputs[0] - from[0]);
  return side(pair[0]) * side(pair[1]) < 0;
}
