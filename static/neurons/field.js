/** Every unit's signal over a plane of two inputs, as pictures. */

import { colour, onAppearance } from "../core/appearance.js";
import { element } from "../core/dom.js";
import { hasFewClasses, toneColour } from "./drawing.js";

/** @import { Scene } from "./page-state.js" */
/** @import { Unit } from "./types.js" */

const MULTIPLICATIONS_A_FRAME = 1_500_000;
const COST_OF_A_UNIT = 30;
const [COARSEST, FINEST] = [12, 80];
const SHADES = 128;

const atlas = element("canvas");
/** @type {{tones: number[][], classes: number[][]} | null} */
let palette = null;
/** @type {Field | null} */
let latest = null;
onAppearance(() => {
  palette = latest = null;
});

/** The inputs other than the product. @param {Scene} scene */
export const freeInputs = ({ network, run }) => network.sizes[0] - Number(run.parameters.product);

/** The range of inputs that is drawn. @param {Scene} scene */
export const extent = ({ outline }) =>
  outline.bits ? { low: -0.4, high: 1.4 } : { low: -1.15, high: 1.15 };

/**
 * @param {Scene} scene
 * @param {number[]} [plane] The two inputs that vary. The others are those of the scene's pattern.
 */
export function fieldOf(scene, plane = [0, 1]) {
  if (latest?.scene !== scene || String(latest.plane) !== String(plane)) {
    latest = new Field(scene, plane);
  }
  return latest;
}

class Field {
  /** Each output's net input, row after row from the bottom. @type {Float32Array[]} */
  nets;
  #firstTiles = [0];

  /**
   * @param {Scene} scene
   * @param {number[]} plane
   */
  constructor(scene, plane) {
    this.scene = scene;
    this.plane = plane;
    const { network } = scene;
    const drawn = network.sizes.map((size, layer) => (layer || size <= 3 ? size : 0));
    for (const size of drawn) this.#firstTiles.push(size + (this.#firstTiles.at(-1) ?? 0));
    this.classTile = this.#firstTiles[drawn.length];
    const cost = network.weights.length + COST_OF_A_UNIT * this.classTile;
    const affordable = Math.floor(Math.sqrt(MULTIPLICATIONS_A_FRAME / cost));
    this.side = Math.min(Math.max(affordable, COARSEST), FINEST);
    this.nets = scene.outline.targetNames.map(() => new Float32Array(this.side ** 2));
    const image = new ImageData(this.side, this.side * (this.classTile + 1));
    this.#survey(drawn, image.data);
    Object.assign(atlas, { width: image.width, height: image.height });
    atlas.getContext("2d")?.putImageData(image, 0, 0);
  }

  /**
   * @param {number[]} drawn How many units of each layer.
   * @param {Uint8ClampedArray} pixels
   */
  #survey(drawn, pixels) {
    const { scene, side, plane } = this;
    const { network, outline } = scene;
    const { tones, classes } = colours();
    const { low, high } = extent(scene);
    const inputs = Float64Array.from(scene.pattern.inputs);
    const toneOf = (/** @type {number} */ layer, /** @type {number} */ signal) =>
      layer ? network.tone(layer, signal) : outline.bits ? 2 * signal - 1 : signal;
    const lines = drawn.map((_, layer) => [toneOf(layer, 0), toneOf(layer, 1) - toneOf(layer, 0)]);
    /** @type {(tile: number, pixel: number, rgb: number[], alpha: number) => void} */
    const paint = (tile, pixel, rgb, alpha) => {
      const at = 4 * (tile * side * side + pixel);
      for (let channel = 0; channel < 3; channel++) pixels[at + channel] = rgb[channel];
      pixels[at + 3] = alpha;
    };
    const classed = hasFewClasses(outline);
    for (let cell = 0; cell < side * side; cell++) {
      const [column, row] = [cell % side, Math.floor(cell / side)];
      inputs[plane[1]] = low + ((high - low) * row) / (side - 1);
      inputs[plane[0]] = low + ((high - low) * column) / (side - 1);
      if (scene.run.parameters.product) inputs[inputs.length - 1] = inputs[0] * inputs[1];
      const outputs = network.forward(inputs);
      const pixel = (side - 1 - row) * side + column;
      for (let layer = 0, tile = 0; layer < drawn.length; layer++) {
        for (let unit = 0; unit < drawn[layer]; unit++) {
          const tone = lines[layer][0] + lines[layer][1] * network.signals[layer][unit];
          const shade = Math.round((SHADES / 2) * (1 + Math.min(Math.max(tone, -1), 1)));
          paint(tile++, pixel, tones[shade || 0], 255);
        }
      }
      const nets = network.nets[network.last];
      for (let unit = 0; unit < nets.length; unit++) this.nets[unit][cell] = nets[unit];
      if (!classed) continue;
      const [second, best] = outputs.toSorted().subarray(-2);
      paint(this.classTile, pixel, classes[outputs.indexOf(best)], 255 * Math.sqrt(best - second));
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Unit | null} unit Null for the winning class.
   * @param {import("./dragging.js").Point} centre
   * @param {number} size
   */
  draw(context, unit, { x, y }, size) {
    const { side } = this;
    const top = side * (unit ? this.#firstTiles[unit.layer] + unit.unit : this.classTile);
    context.drawImage(
      atlas,
      0.5,
      top + 0.5,
      side - 1,
      side - 1,
      x - size / 2,
      y - size / 2,
      size,
      size,
    );
  }
}

function colours() {
  const channels = (/** @type {string} */ text) => (text.match(/[\d.]+/g) ?? []).map(Number);
  palette ??= {
    tones: Array.from({ length: SHADES + 1 }, (_, i) => channels(toneColour((2 * i) / SHADES - 1))),
    classes: Array.from({ length: 6 }, (_, kind) => channels(colour(`--class-${kind}`))),
  };
  return palette;
}
