/** Which part of the meadow is in view, and how mouse, touch and keyboard change that. */

const CLOSEST = 72;
/** On arrival: wide enough to hold some creatures, close enough to make them out. */
const FIRST_VIEW = { cellsAcross: 64, leastScale: 9.5 };
const WALL = 1.5;
export const ZOOM_STEP = 1.4;

export class Camera {
  /** CSS pixels a cell; 0 until a canvas has been fitted. */
  scale = 0;
  width = 0;
  height = 0;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {number} size Of the meadow. @param {boolean} startsFar */
  constructor(size, startsFar) {
    this.size = size;
    this.startsFar = startsFar;
    // The middle of the view, in cells.
    this.x = size / 2;
    this.y = size / 2;
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  get left() {
    return this.x - this.width / 2 / this.scale;
  }

  get top() {
    return this.y - this.height / 2 / this.scale;
  }

  get farthest() {
    return Math.min(this.width, this.height) / (this.size + 2 * WALL);
  }

  /** @param {number} width @param {number} height Of the canvas, in CSS pixels. */
  fit(width, height) {
    if (!this.scale && !this.startsFar) {
      this.scale = Math.max(width / FIRST_VIEW.cellsAcross, FIRST_VIEW.leastScale);
    }
    const showedAll = this.scale <= this.farthest;
    Object.assign(this, { width, height });
    this.scale = showedAll ? this.farthest : Math.max(this.scale, this.farthest);
    this.#keepInside();
  }

  /** @param {number} right @param {number} down In CSS pixels. */
  pan(right, down) {
    if (!this.scale) return;
    this.x += right / this.scale;
    this.y += down / this.scale;
    this.#keepInside();
    for (const listener of this.#listeners) listener();
  }

  /** What lies at (x, y) of the canvas stays there. @param {number} factor */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    if (!this.scale) return;
    const scale = Math.max(this.farthest, Math.min(CLOSEST, this.scale * factor));
    const shift = scale / this.scale - 1;
    this.scale = scale;
    this.pan((x - this.width / 2) * shift, (y - this.height / 2) * shift);
  }

  showAll() {
    this.zoom(0);
  }

  #keepInside() {
    /** @param {number} middle @param {number} pixels */
    const inside = (middle, pixels) => {
      const edge = Math.min(pixels / 2 / this.scale - WALL, this.size / 2);
      return Math.max(edge, Math.min(this.size - edge, middle));
    };
    [this.x, this.y] = [inside(this.x, this.width), inside(this.y, this.height)];
  }
}

/** @param {Camera} camera @param {HTMLCanvasElement} canvas */
export function steerByPointers(camera, canvas) {
  dragAndPinch(camera, canvas);
  canvas.addEventListener("dblclick", (event) => camera.zoom(2, event.offsetX, event.offsetY));
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      camera.zoom(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
    },
    { passive: false },
  );
}

/** One pointer drags, two also pinch. @param {Camera} camera @param {HTMLCanvasElement} canvas */
function dragAndPinch(camera, canvas) {
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  const grip = () => {
    const [[x, y], [otherX, otherY] = [x, y]] = pointers.values();
    return { x: (x + otherX) / 2, y: (y + otherY) / 2, span: Math.hypot(x - otherX, y - otherY) };
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    const after = grip();
    camera.pan(before.x - after.x, before.y - after.y);
    if (before.span && after.span) camera.zoom(after.span / before.span, after.x, after.y);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => pointers.delete(event.pointerId));
  }
}

/** @param {(move: (camera: Camera) => void) => void} apply */
export function steerByKeys(apply) {
  const stride = 60;
  /** @type {Record<string, (camera: Camera) => void>} */
  const moves = {
    w: (camera) => camera.pan(0, -stride),
    a: (camera) => camera.pan(-stride, 0),
    s: (camera) => camera.pan(0, stride),
    d: (camera) => camera.pan(stride, 0),
    "+": (camera) => camera.zoom(ZOOM_STEP),
    "=": (camera) => camera.zoom(ZOOM_STEP),
    "-": (camera) => camera.zoom(1 / ZOOM_STEP),
    0: (camera) => camera.showAll(),
  };
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
    const isTyping = target instanceof Element && target.closest("[type=text], select, dialog");
    const move = moves[key?.toLowerCase()];
    if (move && !(isTyping || ctrlKey || metaKey || altKey)) apply(move);
  });
}
