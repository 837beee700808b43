/** Looks at the cube from −1 to 1, and turns by drag or by the arrow keys. z is up. */

import { toHundredths } from "../core/page-view.js";
import { draggable } from "./dragging.js";

/** @import { Surface } from "../core/surface.js" */

const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DISTANCE = 9;

export class Camera {
  #surface;

  /**
   * @param {Surface} surface
   * @param {number} yaw
   * @param {number} pitch
   */
  constructor(surface, yaw, pitch) {
    this.#surface = surface;
    this.yaw = yaw;
    this.pitch = pitch;
    draggable(surface, () => {
      const { yaw, pitch } = this;
      return {
        cursor: "grab",
        move: (to, from) => this.#face(yaw + (to.x - from.x) / 90, pitch + (to.y - from.y) / 90),
      };
    });
    surface.canvas.onkeydown = (event) => {
      const turn = KEYS[/** @type {keyof typeof KEYS} */ (event.key)];
      if (!turn) return;
      event.preventDefault();
      this.#face(this.yaw + turn[0] / 8, this.pitch + turn[1] / 8);
    };
  }

  /** @returns {import("../core/page-view.js").Part<{yaw: number, pitch: number}>} */
  get asViewPart() {
    return {
      read: () => ({
        yaw: toHundredths(this.yaw % (2 * Math.PI)),
        pitch: toHundredths(this.pitch),
      }),
      apply: ({ yaw, pitch }) => this.#face(yaw, pitch),
    };
  }

  /** @type {(yaw: number, pitch: number) => void} */
  #face(yaw, pitch) {
    [this.yaw, this.pitch] = [yaw, Math.min(Math.max(pitch, -0.2), Math.PI / 2)];
    this.#surface.invalidate();
  }

  /** Where the camera is. */
  get eye() {
    const level = DISTANCE * Math.cos(this.pitch);
    return [
      -level * Math.sin(this.yaw),
      -level * Math.cos(this.yaw),
      DISTANCE * Math.sin(this.pitch),
    ];
  }

  /** @param {number[]} point */
  project([x, y, z]) {
    const { width, height } = this.#surface;
    const across = x * Math.cos(this.yaw) - y * Math.sin(this.yaw);
    const away = x * Math.sin(this.yaw) + y * Math.cos(this.yaw);
    const up = z * Math.cos(this.pitch) + away * Math.sin(this.pitch);
    const depth = away * Math.cos(this.pitch) - z * Math.sin(this.pitch);
    const scale = ((Math.min(width, height) / 3.3) * DISTANCE) / (DISTANCE + depth);
    return { x: width / 2 + across * scale, y: height / 2 - up * scale, depth };
  }
}
