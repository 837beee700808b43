/** A canvas that follows its CSS size, the pixel ratio and the theme, and can be exported. */

import { colour, onAppearance } from "./appearance.js";
import { element } from "./dom.js";
import { PRINT_WIDTH, pictures } from "./pictures.js";

/**
 * @typedef {object} Sheet A cleared context, scaled so that one unit is one CSS pixel.
 * @property {CanvasRenderingContext2D} context
 * @property {number} width
 * @property {number} height
 * @property {number} scale Device pixels to the unit; large when printing.
 * @property {number} now Milliseconds, as from `performance.now()`.
 * @property {boolean} printing
 */

/**
 * A small square canvas, as for a legend, with the origin at its centre.
 * @param {number} unitsAcross
 * @param {(pen: CanvasRenderingContext2D) => void} draw
 */
export function symbolCanvas(unitsAcross, draw) {
  const canvas = element("canvas", { className: "symbol", ariaHidden: "true" });
  new Surface(canvas, null, ({ context, width }) => {
    context.translate(width / 2, width / 2);
    context.scale(width / unitsAcross, width / unitsAcross);
    draw(context);
  });
  return canvas;
}

export class Surface {
  #draw;
  #requested = false;
  width = 0;
  height = 0;

  /**
   * @param {HTMLCanvasElement} canvas CSS must give it its size.
   * @param {string | null} name What Export calls it; null keeps it out of Export.
   * @param {(sheet: Sheet) => unknown} draw Returns true to be called again at the next frame.
   */
  constructor(canvas, name, draw) {
    this.canvas = canvas;
    this.#draw = draw;
    new ResizeObserver(([{ contentRect }]) => {
      [this.width, this.height] = [contentRect.width, contentRect.height];
      this.#render(performance.now());
    }).observe(canvas);
    addEventListener("resize", () => this.invalidate());
    onAppearance(() => this.invalidate());
    if (name) pictures.add({ name, node: canvas, print: async () => this.#print() });
  }

  /** Draws at the next animation frame; many calls make one drawing. */
  invalidate() {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame((now) => {
      this.#requested = false;
      this.#render(now);
    });
  }

  /** Where a pointer is, in the units of a `Sheet`. @param {MouseEvent} event */
  locate(event) {
    const box = this.canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  /** @param {number} now */
  #render(now) {
    if (this.#paint(this.canvas, devicePixelRatio, now, false) === true) this.invalidate();
  }

  #print() {
    const canvas = element("canvas");
    this.#paint(canvas, PRINT_WIDTH / Math.max(this.width, this.height), performance.now(), true);
    return canvas;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} scale
   * @param {number} now
   * @param {boolean} printing
   */
  #paint(canvas, scale, now, printing) {
    const { width, height } = this;
    const context = canvas.getContext("2d");
    if (!context || width < 1 || height < 1) return false;
    const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
    if (canvas.height !== size.height) canvas.height = size.height;
    canvas.width = size.width; // Even unchanged, this clears the canvas and resets its context.
    if (printing) {
      context.fillStyle = colour("--card");
      context.fillRect(0, 0, size.width, size.height);
    }
    context.scale(scale, scale);
    return this.#draw({ context, width, height, scale, now, printing });
  }
}
