/** Where the parts of the mind are drawn, and the curves of the links between them. */

import { between } from "../core/drawing.js";

/** @import { Point } from "../core/drawing.js" */
/** @import { Trial } from "./types.js" */
/**
 * @typedef {object} Link
 * @property {Point[]} curve The four points of a Bézier curve.
 * @property {Path2D} path
 * @property {number} weight
 * @property {number} source Its index among the senders of its kind.
 * @property {number[]} units The directive units at its ends.
 */

/** @type {Point} */
export const SIZE = [440, 400];
/** @type {Point} */
export const RING = [240, 246];
export const RING_RADIUS = 104;
/** Where the links to the cue run side by side, and the scalpel cuts. */
export const CUT_X = 80;
export const GROUPS = Object.entries({ room: 3, door: 2, "next room": 3, outcome: 5 }).map(
  ([name, size], index, all) => {
    const first = all.slice(0, index).reduce((sum, group) => sum + group[1], 0);
    const left = 94 + 24.5 * first + 11 * index;
    return {
      name,
      units: Array.from({ length: size }, (_, unit) => point(left + 24.5 * unit, 64)),
    };
  },
);
export const MEMORY = GROUPS.flatMap((group) => group.units);
export const CUE = [0, 1, 2, 3, 4].map((unit) => point(46, 117 + 26 * unit + 5 * Number(unit > 2)));
export const SENSES = [0, 1, 2].map((room) => point(46, 280 + 27 * room));
export const OUTPUTS = [0, 1].map((door) => point(412, RING[1] + 34 * (door - 0.5)));

/** A genome's columns. */
const [TO_CUE, TO_OUTPUT, FROM_SENSES, FROM_MEMORY, FROM_UNITS] = [0, 5, 8, 11, 24];

/** @param {Trial} trial */
export function wire(trial) {
  const count = trial.thoughts[0].units.length;
  const units = Array.from({ length: count }, (_, unit) => {
    const angle = (2 * Math.PI * (unit + 0.5)) / count;
    return point(RING[0] + RING_RADIUS * Math.sin(angle), RING[1] - RING_RADIUS * Math.cos(angle));
  });

  /** Strongest first. @param {Point[]} others @param {number} column
   * @param {(other: Point) => Point[]} leaving A curve's first two points. @returns {Link[]} */
  function links(others, column, leaving) {
    const all = units.flatMap((at, unit) =>
      others.flatMap((other, index) => {
        const weight = trial.weights[unit * (FROM_UNITS + count) + column + index];
        if (!weight || other === at) return [];
        const inward = [...leaving(other), between(at, RING, 0.3), at];
        const curve = column < FROM_SENSES ? inward.reverse() : inward;
        const path = new Path2D(`M${curve[0]}C${curve.slice(1)}`);
        const source = column < FROM_SENSES ? unit : index;
        return { curve, path, weight, source, units: others === units ? [unit, index] : [unit] };
      }),
    );
    return all.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  }

  return {
    units,
    cues: links(CUE, TO_CUE, ([, y]) => [point(CUT_X + 8, y), point(CUT_X + 50, y)]),
    commands: links(OUTPUTS, TO_OUTPUT, ([x, y]) => [point(x, y), point(x - 50, y)]),
    sensations: links(SENSES, FROM_SENSES, ([x, y]) => [point(x, y), point(x + 70, y)]),
    recalls: links(MEMORY, FROM_MEMORY, ([x, y]) => [point(x, y), point(x, y + 80)]),
    loops: links(units, FROM_UNITS, (at) => [at, between(at, RING, 0.6)]),
  };
}

/** @param {Point[]} curve @param {number} share @returns {Point} */
export function pointOn(curve, share) {
  if (curve.length === 1) return curve[0];
  const closer = curve.slice(1).map((next, index) => between(curve[index], next, share));
  return pointOn(closer, share);
}

/** @param {number} x @param {number} y @returns {Point} */
function point(x, y) {
  return [x, y];
}
