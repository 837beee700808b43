/** Pointer and touch handling for a canvas. A touch scrolls the page unless it takes hold. */

/** @import { Surface } from "../core/surface.js" */
/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Grip What lies under the pointer.
 * @property {string} cursor
 * @property {() => void} [press]
 * @property {(to: Point, from: Point) => void} [move] `from` is where the drag began.
 * @property {() => void} [release]
 */

/**
 * @param {Surface} surface
 * @param {(point: Point | null) => Grip | null} gripAt Null when the pointer has left.
 */
export function draggable(surface, gripAt) {
  const { canvas } = surface;
  /** @type {{grip: Grip, from: Point} | null} */
  let held = null;
  canvas.onpointerdown = (event) => {
    const from = surface.locate(event);
    const grip = event.button === 0 && gripAt(from);
    if (!grip) return;
    held = { grip, from };
    canvas.setPointerCapture(event.pointerId);
    grip.press?.();
  };
  canvas.onpointermove = (event) => {
    if (held) held.grip.move?.(surface.locate(event), held.from);
    else canvas.style.cursor = gripAt(surface.locate(event))?.cursor ?? "";
  };
  canvas.onpointerup = canvas.onpointercancel = () => {
    held?.grip.release?.();
    held = null;
  };
  canvas.onpointerleave = () => held || gripAt(null);
  canvas.addEventListener("touchstart", (event) => held?.grip.move && event.preventDefault(), {
    passive: false,
  });
}

/** @type {(one: Point, other: Point) => number} */
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @type {(from: Point, to: Point, share: number) => Point} */
export const between = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** @type {(point: Point, from: Point, to: Point) => number} */
export function distanceToSegment(point, from, to) {
  const along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
  const share = Math.min(Math.max(along / (distance(from, to) ** 2 || 1), 0), 1);
  return distance(point, between(from, to, share));
}
