/** Unpacks the frames of `sim/world/views.py`, and eases creatures from one to the next. */

/**
 * @typedef {object} WorldFrame
 * @property {number} size
 * @property {number} agents How many of the creatures are agents. The rest are predators.
 * @property {Uint8Array} ground
 * @property {Uint8Array | Uint16Array} remains
 * @property {Uint8Array | Uint16Array} places
 * @property {Uint16Array} idGaps
 * @property {Uint8Array} looks
 *
 * @typedef {{x: number, y: number, angle: number, growth: number}} Pose
 *
 * @typedef {object} Creature
 * @property {boolean} isPredator
 * @property {boolean} inTree
 * @property {number} energy From 0 to 7.
 * @property {number} wounds From 0 to 3.
 * @property {Pose} from
 * @property {Pose} to
 * @property {boolean} lunges It went for the cell ahead, and stayed where it was.
 *
 * @typedef {{size: number, cells: Uint8Array, creatures: Map<number, Creature>}} Scene
 */

export const [BARE, STONE, TREE, GRASS, REMAINS] = [0, 1, 2, 3, 4];

const ANGLES = [-Math.PI / 2, 0, Math.PI, Math.PI / 2];
const LUNGE = 0.3;

/** @param {WorldFrame} frame @returns {Scene} */
export function unpack(frame) {
  const { size, places, looks } = frame;
  const cells = unpackGround(frame);
  const creatures = new Map();
  let id = 0;
  looks.forEach((look, index) => {
    id = (id + frame.idGaps[index]) & 0xffff;
    const isPredator = index >= frame.agents;
    const [x, y] = [places[index], places[looks.length + index]];
    const pose = { x, y, angle: ANGLES[look & 3], growth: 1 };
    // Ids are cut to 16 bits, so an old agent can share one with a young one.
    let key = isPredator ? ~id : id;
    while (creatures.has(key)) key += isPredator ? -0x10000 : 0x10000;
    creatures.set(key, {
      isPredator,
      inTree: cells[y * size + x] === TREE,
      energy: (look >> 2) & 7,
      wounds: look >> 5,
      from: pose,
      to: pose,
      lunges: false,
    });
  });
  return { size, cells, creatures };
}

/** @param {WorldFrame} frame */
function unpackGround({ size, ground, remains }) {
  const cells = new Uint8Array(size * size);
  const planeLength = ground.length / 3;
  [STONE, TREE, GRASS].forEach((cover, plane) => {
    for (let byte = 0; byte < planeLength; byte++) {
      for (let bits = ground[plane * planeLength + byte], bit = 0; bits; bits >>= 1, bit++) {
        if (bits & 1) cells[byte * 8 + bit] = cover;
      }
    }
  });
  const count = remains.length / 2;
  for (let index = 0; index < count; index++) {
    cells[remains[count + index] * size + remains[index]] = REMAINS;
  }
  return cells;
}

/**
 * Let the creatures of `scene` set out from where `earlier` now shows them.
 * @param {Scene} scene @param {Scene} earlier @param {number} progress Of the earlier move.
 * @param {number} ticks Between the two scenes.
 */
export function continueFrom(scene, earlier, progress, ticks) {
  for (const [key, creature] of scene.creatures) {
    const before = earlier.creatures.get(key);
    const { to } = creature;
    const steps = before ? Math.abs(to.x - before.to.x) + Math.abs(to.y - before.to.y) : Infinity;
    creature.from = before && steps <= ticks ? poseAt(before, progress) : { ...to, growth: 0.2 };
    creature.lunges = steps === 0 && ticks === 1;
  }
}

/** @param {Creature} creature @param {number} progress From 0 to 1. @returns {Pose} */
export function poseAt({ from, to, lunges }, progress) {
  if (progress >= 1) return to;
  const eased = (progress + progress * progress * (3 - 2 * progress)) / 2;
  const turn = Math.atan2(Math.sin(to.angle - from.angle), Math.cos(to.angle - from.angle));
  const reach = lunges ? LUNGE * Math.sin(Math.PI * progress) : 0;
  return {
    x: from.x + (to.x - from.x) * eased + reach * Math.cos(to.angle),
    y: from.y + (to.y - from.y) * eased + reach * Math.sin(to.angle),
    angle: from.angle + turn * Math.min(1, progress * 2.5),
    growth: from.growth + (1 - from.growth) * eased,
  };
}
