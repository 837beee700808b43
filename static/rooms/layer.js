/** The part of a drawing that stays the same for many frames: drawn once, and then copied. */

import { onAppearance } from "../core/appearance.js";

/** @import { Pen } from "../core/drawing.js" */

export class Layer {
  #canvas = document.createElement("canvas");
  /** @type {unknown[]} */
  #drawnFor = [];

  constructor() {
    onAppearance(() => {
      this.#drawnFor = [];
    });
  }

  /** @param {Pen} pen @param {unknown[]} inputs All that `draw` depends on.
   * @param {(pen: Pen) => void} draw */
  paint(pen, inputs, draw) {
    const [{ width, height }, transform] = [pen.canvas, pen.getTransform()];
    const wanted = [width, height, transform.a, ...inputs];
    if (wanted.some((input, index) => input !== this.#drawnFor[index])) {
      this.#drawnFor = wanted;
      const own = /** @type {Pen} */ (
        Object.assign(this.#canvas, { width, height }).getContext("2d")
      );
      own.setTransform(transform);
      draw(own);
    }
    pen.resetTransform();
    pen.drawImage(this.#canvas, 0, 0);
    pen.setTransform(transform);
  }
}
