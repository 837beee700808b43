/** The line along which a unit with two inputs changes its mind, and how to move it. */

import { between, distance, distanceToSegment } from "./dragging.js";
import { brief } from "./naming.js";

/** @import { Axes } from "./axes.js" */
/** @import { PageState, Scene } from "./page-state.js" */
/** @import { Grip, Point } from "./dragging.js" */
/** @import { Unit } from "./types.js" */

const REACH = 14;

/**
 * The two ends of a·x + b·y = c within the axes, or none if it passes outside.
 * @param {Axes} axes
 * @param {ArrayLike<number>} weights a, b and the threshold.
 * @param {number} boundary
 */
export function lineEnds(axes, weights, boundary) {
  const corners = [axes.at(0, 0), axes.at(1, 0), axes.at(1, 1), axes.at(0, 1)];
  const nets = corners.map((corner) => {
    const { x, y } = axes.read(corner);
    return weights[0] * x + weights[1] * y - weights[2] - boundary;
  });
  return corners.flatMap((corner, index) => {
    const [net, next] = [nets[index], (index + 1) % 4];
    return net > 0 === nets[next] > 0
      ? []
      : [between(corner, corners[next], net / (net - nets[next]))];
  });
}

/** @param {Point[]} ends */
export const handlesOf = (ends) =>
  ends.length ? [0.18, 0.82].map((share) => between(ends[0], ends[1], share)) : [];

/**
 * A handle turns the line about the other one. The line itself slides, and comes to the pointer if
 * it is out of sight.
 * @param {PageState} state
 * @param {Scene} scene
 * @param {Axes} axes
 * @param {Point} point
 * @returns {Grip | null}
 */
export function lineGrip(state, { network, unit }, axes, point) {
  const [boundary, first] = [network.boundary(unit.layer), network.first(unit)];
  const ends = lineEnds(axes, network.row(unit), boundary);
  const [a, b] = network.row(unit);
  let normal = a || b ? { x: a, y: b } : { x: 1, y: 1 };
  const passThrough = (/** @type {Point} */ at) => {
    const { x, y } = axes.read(at);
    const weights = [normal.x, normal.y, normal.x * x + normal.y * y - boundary];
    state.drag(weights.map((weight, source) => [first + source, weight]));
  };
  const release = () => state.commit();
  const handles = handlesOf(ends);
  const held = handles.findIndex((handle) => distance(handle, point) < REACH);
  if (held >= 0) {
    const [pivot, length] = [handles[1 - held], Math.hypot(a, b)];
    const across = (/** @type {Point} */ to) => ({ x: to.y - pivot.y, y: to.x - pivot.x });
    const hand = Math.sign(across(handles[held]).x * a + across(handles[held]).y * b);
    const move = (/** @type {Point} */ to) => {
      if (distance(to, pivot) < 1) return;
      const scale = (hand * length) / distance(to, pivot);
      normal = { x: across(to).x * scale, y: across(to).y * scale };
      passThrough(pivot);
    };
    return { cursor: "grab", move, release };
  }
  if (!ends.length) {
    const press = () => passThrough(point);
    return axes.contains(point) ? { cursor: "crosshair", press, move: passThrough, release } : null;
  }
  const near = distanceToSegment(point, ends[0], ends[1]) < REACH;
  return near ? { cursor: "move", move: passThrough, release } : null;
}

/**
 * As the source writes it: y = a·x + b.
 * @param {Scene} scene
 * @param {Unit} unit
 */
export function equation({ network, outline }, unit) {
  const [a, b, threshold] = network.row(unit);
  const [c, [x, y]] = [threshold + network.boundary(unit.layer), outline.inputNames];
  if (!b) return a ? `${x} = ${brief(c / a)}` : "Both weights are 0, so there is no line";
  return `${y} = ${brief(-a / b)} ${x} ${c / b < 0 ? "−" : "+"} ${brief(Math.abs(c / b))}`;
}

/** Swaps a unit's yes and no. @type {(state: PageState, scene: Scene) => void} */
export function flip(state, { network, unit }) {
  const weights = Array.from(network.row(unit), (weight) => -weight);
  weights[2] -= 2 * network.boundary(unit.layer);
  state.drag(weights.map((weight, source) => [network.first(unit) + source, weight]));
  state.commit();
}
