/** Paints a scene: cached sprites up close, simpler shapes far out, and a map of the whole. */

import {
  COLOURS,
  drawAgent,
  drawGrass,
  drawMarker,
  drawPredator,
  drawRemains,
  drawStone,
  drawTree,
  wobble,
} from "./artwork.js";
import { BARE, GRASS, poseAt, REMAINS, STONE, TREE } from "./scene.js";

/** @import { Pen } from "../core/drawing.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Creature, Scene } from "./scene.js" */
/** @typedef {{soil: string, beyond: string, ink: string, isPoisoned: boolean, hasMap: boolean}} Backdrop */

const SPRITE_CELLS = 2;
const VARIANTS = 12;
const SPRITES_FROM_SCALE = 9;
const SHAPES_FROM_SCALE = 4;
const MAP_SIDE = 92;
const MAP_MARGIN = 10;
/** In the order of painting. @type {Map<number, typeof drawGrass>} */
const ARTWORK = new Map([
  [GRASS, drawGrass],
  [REMAINS, drawRemains],
  [STONE, drawStone],
  [TREE, drawTree],
]);

/** One RGBA pixel for each cover. Bare ground lets the soil show. @param {string} grass */
const pixelsWith = (grass) =>
  new Uint32Array(
    Uint8Array.from(
      ["#00000000", COLOURS.stoneDark, COLOURS.crown, `${grass}90`, COLOURS.bone].flatMap((hex) =>
        [1, 3, 5, 7].map((at) => Number.parseInt(hex.slice(at, at + 2) || "ff", 16)),
      ),
    ).buffer,
  );

/** @param {number} side @returns {Pen} */
function newPen(side) {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  return /** @type {Pen} */ (canvas.getContext("2d"));
}

/** @param {Pen} pen @param {number} width @param {number} height */
function resize({ canvas }, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

export class Painter {
  #ground = newPen(1);
  #map = newPen(1);
  /** @type {Map<number, HTMLCanvasElement>} */
  #sprites = new Map();
  #spriteSide = 0;
  #isPoisoned = false;
  /** Where the map lies, in device pixels. @type {[number, number, number, number] | null} */
  #inset = null;
  /** The same in CSS pixels. */
  #mapPlace = { x: 0, y: 0, side: 0 };

  /** @param {Camera} camera */
  constructor(camera) {
    this.camera = camera;
  }

  /**
   * Prepare all that stands still until the next frame or the next move of the camera.
   * @param {Scene} scene @param {HTMLCanvasElement} canvas @param {Backdrop} backdrop
   */
  prepare(scene, { width, height }, backdrop) {
    const [pen, { size }] = [this.#ground, scene];
    resize(pen, width, height);
    resize(this.#map, size, size);
    const palette = pixelsWith(backdrop.isPoisoned ? COLOURS.poison : COLOURS.grass);
    const pixels = new Uint32Array(scene.cells).map((cover) => palette[cover]);
    this.#map.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), size), 0, 0);
    pen.resetTransform();
    pen.fillStyle = backdrop.beyond;
    pen.fillRect(0, 0, width, height);
    const unit = this.useCells(pen);
    const side = 2 * Math.ceil((unit * SPRITE_CELLS) / 2);
    if (side !== this.#spriteSide || backdrop.isPoisoned !== this.#isPoisoned)
      this.#sprites.clear();
    [this.#spriteSide, this.#isPoisoned] = [side, backdrop.isPoisoned];
    pen.fillStyle = backdrop.soil;
    pen.fillRect(-0.5, -0.5, size + 1, size + 1);
    if (this.camera.scale >= SPRITES_FROM_SCALE) this.#paintGroundNear(pen, scene, unit);
    else this.#paintGroundFar(pen, scene);
    this.#inset = null;
    const isZoomed = this.camera.scale > this.camera.farthest * 1.3;
    if (isZoomed && backdrop.hasMap) this.#paintMap(pen, scene, backdrop);
  }

  /**
   * @param {Pen} pen @param {Scene} scene @param {number} progress
   * @returns {boolean} Whether more progress would show.
   */
  paint(pen, scene, progress) {
    const isAnimated = this.camera.scale >= SHAPES_FROM_SCALE;
    pen.resetTransform();
    pen.drawImage(this.#ground.canvas, 0, 0);
    if (isAnimated) this.#paintCreatures(pen, scene, progress);
    pen.resetTransform();
    if (this.#inset) pen.drawImage(this.#ground.canvas, ...this.#inset, ...this.#inset);
    return isAnimated && progress < 1;
  }

  /** @param {Pen} pen @param {Scene} scene @param {number} progress */
  #paintCreatures(pen, scene, progress) {
    const { left, top, width, height, scale } = this.camera;
    const unit = pen.canvas.width / (width / scale);
    const near = scale >= SPRITES_FROM_SCALE;
    for (const creature of scene.creatures) {
      const pose = poseAt(creature, progress);
      const [x, y] = [pose.x + 0.5 - left, pose.y + 0.5 - top];
      if (x < -2 || y < -2 || x > width / scale + 2 || y > height / scale + 2) continue;
      const stretch = pose.growth * (creature.inTree ? 0.9 : 1.25);
      const [cos, sin] = [Math.cos(pose.angle) * stretch, Math.sin(pose.angle) * stretch];
      pen.setTransform(cos, sin, -sin, cos, x * unit, y * unit);
      const sprite = near ? this.#portrait(creature) : this.#marker(creature);
      pen.drawImage(sprite, -unit, -unit, SPRITE_CELLS * unit, SPRITE_CELLS * unit);
    }
  }

  /** What the map shows at a place on the canvas, in cells; null off the map. @param {number} x @param {number} y */
  placeOnMap(x, y) {
    const map = this.#mapPlace;
    const shares = [(x - map.x) / map.side, (y - map.y) / map.side];
    const isOnMap = this.#inset && shares.every((share) => share >= 0 && share <= 1);
    return isOnMap ? shares.map((share) => share * this.camera.size) : null;
  }

  /** Draw in cells from now on. Returns the device pixels in a cell. @param {Pen} pen */
  useCells(pen) {
    const { left, top, width, scale } = this.camera;
    const unit = pen.canvas.width / (width / scale);
    pen.setTransform(unit, 0, 0, unit, -left * unit, -top * unit);
    return unit;
  }

  /** @param {number} key Negative for a creature. @param {(pen: Pen) => void} draw */
  #sprite(key, draw) {
    let sprite = this.#sprites.get(key);
    if (!sprite) {
      // Creatures are turned and stretched, which would blur a sprite of the exact size.
      const side = key < 0 ? Math.max(2 * this.#spriteSide, 16) : this.#spriteSide;
      const pen = newPen(side);
      pen.setTransform(side / SPRITE_CELLS, 0, 0, side / SPRITE_CELLS, side / 2, side / 2);
      draw(pen);
      sprite = pen.canvas;
      this.#sprites.set(key, sprite);
    }
    return sprite;
  }

  /** @param {Creature} creature */
  #portrait({ isPredator, energy, wounds }) {
    return isPredator
      ? this.#sprite(-10 - wounds, (pen) => drawPredator(pen, wounds))
      : this.#sprite(-20 - energy * 4 - wounds, (pen) => drawAgent(pen, energy, wounds));
  }

  /** @param {Creature} creature */
  #marker({ isPredator }) {
    return this.#sprite(isPredator ? -1 : -2, (pen) => drawMarker(pen, isPredator));
  }

  /** @param {Pen} pen @param {Scene} scene @param {number} unit */
  #paintGroundNear(pen, { size, cells }, unit) {
    const { left, top, width, height, scale } = this.camera;
    const [west, north] = [left, top].map((edge) => Math.max(Math.floor(edge) - 1, -1));
    const east = Math.min(left + width / scale + 1, size);
    const south = Math.min(top + height / scale + 1, size);
    const half = this.#spriteSide / 2;
    pen.resetTransform();
    for (const [cover, draw] of ARTWORK) {
      for (let y = north; y <= south; y++) {
        for (let x = west; x <= east; x++) {
          const isWall = x < 0 || y < 0 || x === size || y === size;
          if ((isWall ? STONE : cells[y * size + x]) !== cover) continue;
          const variant = Math.floor((wobble(y * 1021 + x) + 1) * 0.499 * VARIANTS);
          const sprite = this.#sprite(cover * VARIANTS + variant, (pen) =>
            draw(pen, variant, this.#isPoisoned),
          );
          // On whole pixels, a sprite is copied and not resampled.
          const across = Math.round((x + 0.5 - left) * unit);
          pen.drawImage(sprite, across - half, Math.round((y + 0.5 - top) * unit) - half);
        }
      }
    }
  }

  /** @param {Pen} pen @param {Scene} scene */
  #paintGroundFar(pen, { size, cells, creatures }) {
    pen.drawImage(this.#map.canvas, 0, 0);
    pen.strokeStyle = COLOURS.stone;
    pen.strokeRect(-0.5, -0.5, size + 1, size + 1);
    if (this.camera.scale < SHAPES_FROM_SCALE) {
      paintDots(pen, creatures, Math.max(1.4, 2.5 / this.camera.scale));
      return;
    }
    cells.forEach((cover, cell) => {
      if (cover === BARE || cover === GRASS || cover === REMAINS) return;
      pen.fillStyle = cover === TREE ? COLOURS.crown : COLOURS.stone;
      pen.beginPath();
      pen.arc(
        (cell % size) + 0.5,
        Math.floor(cell / size) + 0.5,
        cover === TREE ? 0.8 : 0.55,
        0,
        7,
      );
      pen.fill();
    });
  }

  /** @param {Pen} pen @param {Scene} scene @param {Backdrop} backdrop */
  #paintMap(pen, { size, creatures }, backdrop) {
    const { left, top, width, height, scale } = this.camera;
    const ratio = pen.canvas.width / width;
    const side = Math.min(MAP_SIDE, width / 5, height / 4);
    const [x, y, pixels] = [MAP_MARGIN, height - MAP_MARGIN - side, side].map((length) =>
      Math.round(length * ratio),
    );
    const cellsInPixel = size / side;
    this.#inset = [x, y, pixels, pixels];
    this.#mapPlace = { x: x / ratio, y: y / ratio, side };
    pen.save();
    pen.setTransform(pixels / size, 0, 0, pixels / size, x, y);
    pen.beginPath();
    pen.roundRect(0, 0, size, size, 5 * cellsInPixel);
    Object.assign(pen, { fillStyle: backdrop.soil, strokeStyle: COLOURS.fur });
    pen.lineWidth = 4 * cellsInPixel;
    pen.stroke();
    pen.fill();
    pen.clip();
    pen.drawImage(this.#map.canvas, 0, 0);
    paintDots(pen, creatures, 2.5);
    Object.assign(pen, { strokeStyle: backdrop.ink, lineWidth: 1.5 * cellsInPixel });
    pen.strokeRect(left, top, width / scale, height / scale);
    pen.restore();
  }
}

/** @param {Pen} pen @param {Scene["creatures"]} creatures @param {number} side In cells. */
function paintDots(pen, creatures, side) {
  for (const predators of [false, true]) {
    pen.fillStyle = predators ? COLOURS.predator : COLOURS.dot;
    for (const { to, isPredator } of creatures) {
      if (isPredator !== predators) continue;
      pen.fillRect(to.x + (1 - side) / 2, to.y + (1 - side) / 2, side, side);
    }
  }
}
