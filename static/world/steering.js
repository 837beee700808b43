/** What mouse, touch and keyboard do on a meadow: move the view, choose an agent, or paint. */

import { onKeys } from "../core/keys.js";
import { ZOOM_STEP } from "./camera.js";

/** @import { Brush } from "./brush.js" */
/** @import { Camera } from "./camera.js" */
/**
 * @typedef {object} PointerTools
 * @property {number} run
 * @property {Camera} camera
 * @property {Brush} brush
 * @property {(cell: [number, number]) => void} choose Chooses the agent nearest to a cell.
 * @property {(cell: [number, number]) => void} pick Chooses what was clicked on, if anything.
 * @property {(x: number, y: number) => number[] | null} placeOnMap
 * @property {() => void} lookAway The visitor has moved the view.
 */

/** A press that travels fewer pixels is a click. */
const CLICK_SLACK = 6;
const KEY_STRIDE = 60;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** @param {HTMLCanvasElement} canvas @param {PointerTools} tools */
export function steer(canvas, tools) {
  byPointers(canvas, tools);
  byFocusedKeys(canvas, tools);
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      tools.camera.zoom(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
    },
    { passive: false },
  );
}

/** One pointer clicks, drags or paints; two pinch. @param {HTMLCanvasElement} canvas @param {PointerTools} tools */
function byPointers(canvas, { run, camera, brush, pick, placeOnMap, lookAway }) {
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  let [travelled, beganOnMap] = [0, false];
  const cellOf = (/** @type {PointerEvent} */ event) => camera.cellAt(event.offsetX, event.offsetY);
  const draw = (/** @type {PointerEvent} */ event) =>
    brush.drawTo(cellOf(event), run, camera.scale);
  const grip = () => {
    const [[x, y], [otherX, otherY] = [x, y]] = pointers.values();
    return { x: (x + otherX) / 2, y: (y + otherY) / 2, span: Math.hypot(x - otherX, y - otherY) };
  };
  /** @param {PointerEvent} event @returns {boolean} Whether it is on the map. */
  const goByMap = ({ offsetX, offsetY }) => {
    const place = placeOnMap(offsetX, offsetY);
    if (place) camera.centreOn(place);
    return place !== null;
  };
  /** @param {PointerEvent} event */
  const isOnGround = (event) =>
    camera.holds(cellOf(event)) && !placeOnMap(event.offsetX, event.offsetY);
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    travelled = pointers.size > 1 ? Infinity : 0;
    beganOnMap = pointers.size === 1 && goByMap(event);
    if (pointers.size > 1) brush.cancel();
    else if (brush.isInHand && isOnGround(event)) draw(event);
  };
  canvas.onpointermove = (event) => {
    const isPressed = pointers.has(event.pointerId);
    if (brush.isDrawing) return isPressed && draw(event);
    if (brush.isInHand) brush.hover(isOnGround(event) ? cellOf(event) : null, run);
    if (!isPressed) return;
    if (beganOnMap) return goByMap(event);
    // A stroke that comes in from beyond the wall starts where it enters.
    if (brush.isInHand && travelled === 0) return isOnGround(event) && draw(event);
    const before = grip();
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    if (travelled > CLICK_SLACK) lookAway();
    camera.pan(before.x - after.x, before.y - after.y);
    if (before.span && after.span) camera.zoom(after.span / before.span, after.x, after.y);
  };
  canvas.onpointerup = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (brush.isDrawing) brush.finish();
    else if (travelled <= CLICK_SLACK && !beganOnMap && !brush.isInHand) pick(cellOf(event));
  };
  canvas.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    brush.cancel();
  };
  canvas.onpointerleave = canvas.onblur = () => brush.hover(null);
}

/** @param {HTMLCanvasElement} canvas @param {PointerTools} tools */
function byFocusedKeys(canvas, { run, camera, brush, choose }) {
  canvas.onkeydown = (event) => {
    const middle = camera.cellAt(camera.width / 2, camera.height / 2);
    const [x, y] = brush.tip && camera.shows(brush.tip) ? camera.inside(...brush.tip) : middle;
    if (event.key === "Enter" && !brush.isInHand) choose(middle);
    else if (event.key === "Enter") {
      brush.drawTo([x, y], run, camera.scale);
      brush.finish();
    } else if (brush.isInHand && event.key in ARROWS) {
      event.preventDefault();
      const [right, down] = ARROWS[event.key];
      const tip = camera.inside(x + right, y + down);
      brush.hover(tip, run);
      if (!camera.shows(tip)) camera.pan(right * camera.scale, down * camera.scale);
    }
  };
}

/** @param {(move: (camera: Camera) => void) => void} moveAll @param {() => void} lookAway */
export function steerByKeys(moveAll, lookAway) {
  /** @param {number} right @param {number} down */
  const pan = (right, down) => () => {
    lookAway();
    moveAll((camera) => camera.pan(right * KEY_STRIDE, down * KEY_STRIDE));
  };
  /** @param {number} factor */
  const zoom = (factor) => () => moveAll((camera) => camera.zoom(factor));
  onKeys({
    ...{ w: pan(0, -1), a: pan(-1, 0), s: pan(0, 1), d: pan(1, 0) },
    ...{ "+": zoom(ZOOM_STEP), "=": zoom(ZOOM_STEP), "-": zoom(1 / ZOOM_STEP), 0: zoom(0) },
  });
}
