/** Unpacks the frames of `sim/world/frames.py`, and eases creatures from one to the next. */

import { ease } from "../core/drawing.js";

/** @import { WorldFrame } from "./types.js" */
/**
 * @typedef {{x: number, y: number, angle: number, growth: number}} Pose
 *
 * @typedef {object} Creature
 * @property {number} id Only its low byte, so it tells creatures apart only when they are near.
 * @property {boolean} isPredator
 * @property {boolean} inTree
 * @property {number} energy From 0 to 7.
 * @property {number} wounds From 0 to 3.
 * @property {Pose} from
 * @property {Pose} to
 * @property {boolean} lunges It went for the cell ahead, and stayed where it was.
 *
 * @typedef {{size: number, cells: Uint8Array, creatures: Creature[]}} Scene
 */

export const [BARE, STONE, TREE, GRASS, REMAINS] = [0, 1, 2, 3, 4];

const ANGLES = [-Math.PI / 2, 0, Math.PI, Math.PI / 2];
const LUNGE = 0.3;
const LAYERS = [STONE, TREE, REMAINS];

/** @param {WorldFrame} frame @returns {Scene} */
export function unpack({ size, grass, things, ids, looks }) {
  const cells = new Uint8Array(size * size);
  for (let cell = 0; cell < cells.length; cell++) {
    cells[cell] = ((grass[cell >> 3] >> (cell & 7)) & 1) * GRASS;
  }
  /** @type {Creature[]} */
  const creatures = [];
  for (const thing of fromGaps(things)) {
    const [layer, cell] = [Math.floor(thing / cells.length), thing % cells.length];
    if (layer < LAYERS.length) {
      cells[cell] = LAYERS[layer];
      continue;
    }
    const look = looks[creatures.length];
    const pose = { x: cell % size, y: Math.floor(cell / size), angle: ANGLES[look & 3], growth: 1 };
    creatures.push({
      id: ids[creatures.length],
      isPredator: layer > LAYERS.length,
      inTree: cells[cell] === TREE,
      energy: (look >> 2) & 7,
      wounds: look >> 5,
      from: pose,
      to: pose,
      lunges: false,
    });
  }
  return { size, cells, creatures };
}

/** @param {Uint8Array} gaps */
function fromGaps(gaps) {
  const numbers = [];
  let number = 0;
  for (const gap of gaps) {
    number += gap;
    if (gap < 255) numbers.push(number);
  }
  return numbers;
}

/**
 * Let the creatures of `scene` set out from where `earlier` now shows them.
 * @param {Scene} scene @param {Scene} earlier @param {number} progress Of the earlier move.
 * @param {number} ticks Between the two scenes.
 */
export function continueFrom(scene, earlier, progress, ticks) {
  const { size } = earlier;
  // By place: a meadow can hold 160,000 creatures, and so 600 with each id.
  const slots = new Int32Array(size * size);
  earlier.creatures.forEach(({ to }, slot) => {
    slots[to.y * size + to.x] = slot + 1;
  });
  const moves = movesWithin(ticks);
  for (const creature of scene.creatures) {
    const { id, isPredator, to } = creature;
    creature.from = { ...to, growth: 0.2 };
    for (const { right, down, steps } of moves) {
      const x = to.x - right;
      const slot = x >= 0 && x < size && slots[(to.y - down) * size + x];
      const before = slot && earlier.creatures[slot - 1];
      if (!before || before.id !== id || before.isPredator !== isPredator) continue;
      creature.from = poseAt(before, progress);
      creature.lunges = ticks === 1 && steps === 0;
      break;
    }
  }
}

/** Shortest first. @param {number} most Steps. */
function movesWithin(most) {
  const span = Array.from({ length: 2 * most + 1 }, (_, index) => index - most);
  return span
    .flatMap((down) =>
      span.map((right) => ({ right, down, steps: Math.abs(right) + Math.abs(down) })),
    )
    .filter(({ steps }) => steps <= most)
    .sort((one, other) => one.steps - other.steps);
}

/** @param {Creature} creature @param {number} progress From 0 to 1. @returns {Pose} */
export function poseAt({ from, to, lunges }, progress) {
  if (progress >= 1) return to;
  const eased = (progress + ease(progress)) / 2;
  const turn = Math.atan2(Math.sin(to.angle - from.angle), Math.cos(to.angle - from.angle));
  const reach = lunges ? LUNGE * Math.sin(Math.PI * progress) : 0;
  return {
    x: from.x + (to.x - from.x) * eased + reach * Math.cos(to.angle),
    y: from.y + (to.y - from.y) * eased + reach * Math.sin(to.angle),
    angle: from.angle + turn * Math.min(1, progress * 2.5),
    growth: from.growth + (1 - from.growth) * eased,
  };
}

/**
 * @param {Scene} scene @param {{x: number, y: number}} place
 * @param {number} [id] Looks only at the agents whose id has this low byte.
 */
export function nearestAgent({ creatures }, { x, y }, id) {
  const distance = (/** @type {Creature} */ { to }) => Math.hypot(to.x - x, to.y - y);
  return creatures
    .filter((one) => !one.isPredator && (id === undefined || one.id === id))
    .sort((one, other) => distance(one) - distance(other))
    .at(0);
}

/** @type {(one: {x: number, y: number}, other: {x: number, y: number}) => number} */
export const stepsBetween = (one, other) => Math.abs(one.x - other.x) + Math.abs(one.y - other.y);
