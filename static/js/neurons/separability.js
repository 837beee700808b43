/** A proof that no line separates some patterns of two inputs. */

/** @import { Outline, Pattern } from "./bench.js" */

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
