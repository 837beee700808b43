/** A meadow for each run. Meadows of one size share a camera, so they show the same place. */

import { colour, onAppearance } from "../core/appearance.js";
import { byId, element, reducedMotion, setText } from "../core/dom.js";
import { count } from "../core/format.js";
import { Surface } from "../core/surface.js";
import { Camera, steerByKeys, steerByPointers, ZOOM_STEP } from "./camera.js";
import { runColour, runLabel } from "./modes.js";
import { Painter } from "./painter.js";
import { continueFrom, unpack } from "./scene.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { Sheet } from "../core/surface.js" */
/** @import { View } from "../core/types.js" */
/** @import { Scene } from "./scene.js" */

const LONGEST_MOVE_MS = 450;
const SHORTEST_MOVE_MS = 34;
/** Over more ticks than this, a straight glide would not be the way that a creature went. */
const MOST_EASED_TICKS = 4;

class Meadow {
  canvas = element("canvas", { role: "img", tabIndex: 0 });
  caption = element("figcaption");
  node = element("figure", {}, this.canvas, this.caption);
  /** @type {Scene | null} */
  #scene = null;
  #step = 0;
  #move = { start: 0, duration: 0 };
  #prepared = "";
  #painter;
  #surface;

  /** @param {string} name @param {Camera} camera */
  constructor(name, camera) {
    this.camera = camera;
    this.#painter = new Painter(camera);
    this.#surface = new Surface(this.canvas, name, (sheet) => this.#draw(sheet));
    steerByPointers(camera, this.canvas);
    camera.onChange(() => this.#refresh());
    onAppearance(() => this.#refresh());
  }

  /** @param {View} view @param {number} index */
  show(view, index) {
    const { frame, step, metrics } = view.runs[index];
    const [scene, ticks, now] = [unpack(frame), step - this.#step, performance.now()];
    if (ticks < 0 || ticks > MOST_EASED_TICKS || reducedMotion.matches) this.#move.duration = 0;
    else if (this.#scene) {
      continueFrom(scene, this.#scene, this.#progress(now), ticks);
      const pace = view.playing ? (1000 * ticks) / (view.speed ?? Infinity) : LONGEST_MOVE_MS / 2;
      const duration = Math.max(SHORTEST_MOVE_MS, Math.min(LONGEST_MOVE_MS, pace));
      this.#move = { start: now, duration };
    }
    [this.#scene, this.#step] = [scene, step];
    const [agents, predators] = [count(metrics.agents), count(metrics.predators)];
    const alive = metrics.agents ? `${agents} alive` : `extinct at tick ${count(step)}`;
    setText(this.caption, `${runLabel(view, index)} · ${alive}`);
    this.node.style.setProperty("--run-colour", `var(${runColour(view, index)})`);
    this.canvas.ariaLabel =
      `The meadow at tick ${count(step)}: ${agents} agents, ${predators} predators, ` +
      `${count(metrics.grass)} tufts of grass and ${count(metrics.trees)} trees`;
    this.#refresh();
  }

  #refresh() {
    this.#prepared = "";
    this.#surface.invalidate();
  }

  /** @param {number} now */
  #progress(now) {
    const { start, duration } = this.#move;
    return duration ? Math.max(0, (now - start) / duration) : 1;
  }

  /** @param {Sheet} sheet */
  #draw({ context, width, height, scale, now }) {
    if (!this.#scene) return false;
    const backdrop = {
      soil: colour("--soil"),
      beyond: colour("--beyond-wall"),
      ink: colour("--ink"),
    };
    const shape = `${width} ${height} ${scale}`;
    if (shape !== this.#prepared) {
      this.camera.fit(width, height);
      this.#painter.prepare(this.#scene, context.canvas, backdrop);
      this.#prepared = shape;
    }
    return this.#painter.paint(context, this.#scene, this.#progress(now));
  }
}

/** @param {Lab} lab */
export function mountStage(lab) {
  /** @type {Map<number, Camera>} */
  const cameras = new Map();
  /** @type {Map<string, Meadow>} */
  const made = new Map();
  /** @type {Meadow[]} */
  let meadows = [];

  /** @param {number} index @param {number} size @param {boolean} isCompared */
  function meadowFor(index, size, isCompared) {
    const [key, name] = [`${index} ${size}`, index ? `Meadow ${index + 1}` : "Meadow"];
    const camera = cameras.get(size) ?? new Camera(size, isCompared);
    const meadow = made.get(key) ?? new Meadow(name, camera);
    cameras.set(size, camera);
    made.set(key, meadow);
    return meadow;
  }

  lab.onSetup((view) => {
    const wanted = view.runs.map((run, index) =>
      meadowFor(index, run.frame.size, view.runs.length > 1),
    );
    if (wanted.length !== meadows.length || wanted.some((one, index) => one !== meadows[index])) {
      byId("meadows").replaceChildren(...wanted.map((meadow) => meadow.node));
    }
    meadows = wanted;
  });
  lab.onFrame((view) => {
    for (const [index, meadow] of meadows.entries()) meadow.show(view, index);
  });

  /** @param {(camera: Camera) => void} move */
  const moveAll = (move) => new Set(meadows.map((meadow) => meadow.camera)).forEach(move);
  byId("zoom-in").onclick = () => moveAll((camera) => camera.zoom(ZOOM_STEP));
  byId("zoom-out").onclick = () => moveAll((camera) => camera.zoom(1 / ZOOM_STEP));
  byId("zoom-all").onclick = () => moveAll((camera) => camera.showAll());
  steerByKeys(moveAll);
}
