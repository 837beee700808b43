/** The error over two weights, as a relief or a map, with the way that training has come. */

import { colour, scaleColour } from "../core/appearance.js";
import { byId, element, setText } from "../core/dom.js";
import { count, figure } from "../core/format.js";
import { Surface } from "../core/surface.js";
import { Axes } from "./axes.js";
import { Camera } from "./camera.js";
import { draggable } from "./dragging.js";
import { contour, fill, handle, label, rounded, stroke, through } from "./drawing.js";
import { brief, weightName } from "./naming.js";
import { FOLLOWED, viewPart } from "./types.js";

/** @import { Sheet } from "../core/surface.js" */
/** @import { PageState, Scene } from "./page-state.js" */
/** @import { Point } from "./dragging.js" */
/** @import { ErrorSurface, SurfaceRequest } from "./types.js" */
/** @typedef {Pick<ErrorSurface, "reaches" | "path"> & {numbers: number[], side: number, heights: Float64Array}} Terrain
 * Its heights run from 0 to 1. */

const HEIGHTS = ["--valley", "--slope", "--ridge"];
const LEVELS = [0.02, 0.06, 0.12, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const REST_MS = 120;

export class Landscape {
  #state;
  #choosers = ["landscape-across", "landscape-up"].map((id) => byId(id, HTMLSelectElement));
  #offered = "";
  /** @type {Terrain | null} */
  #terrain = null;
  /** @type {Axes | null} */
  #axes = null;
  #surfaces;

  /** @param {PageState} state */
  constructor(state) {
    this.#state = state;
    /** @type {(id: string, name: string, draw: (sheet: Sheet, scene: Scene, terrain: Terrain) => void) => Surface} */
    const surface = (id, name, draw) =>
      new Surface(byId(id, HTMLCanvasElement), name, (sheet) => {
        if (state.scene && this.#terrain) draw(sheet, state.scene, this.#terrain);
      });
    const relief = surface("relief", "Error surface", (sheet, ...rest) =>
      drawRelief(sheet, camera, ...rest),
    );
    const map = surface("error-map", "Error map", (...all) => {
      this.#axes = drawMap(...all);
    });
    const camera = new Camera(relief, -0.5, 0.62);
    this.#surfaces = [relief, map];
    draggable(map, (point) => point && this.#gripAt(point));
    for (const chooser of this.#choosers) chooser.onchange = () => this.#keepApart(chooser);
    state.onScene((scene, reshaped) => {
      if (reshaped) this.#terrain = null;
      this.#offerWeights(scene, reshaped);
      this.#redraw();
    });
    const wanted = () => {
      const [across, up] = this.#chosen;
      return byId("view-error", HTMLInputElement).checked && state.scene ? { across, up } : null;
    };
    state.follow({
      query: "error_surface",
      request: wanted,
      take: (...both) => this.#take(...both),
      marks: this.#surfaces.map(({ canvas }) => canvas),
      restMs: REST_MS,
    });
    const fromAbove = byId("from-above", HTMLInputElement);
    viewPart("relief", camera.asViewPart);
    viewPart("landscape", {
      isReady: () => state.isReady,
      read: () => ({ weights: this.#chosen, fromAbove: fromAbove.checked }),
      apply: (view) => {
        fromAbove.checked = view.fromAbove;
        this.choose(view.weights);
      },
    });
  }

  get #chosen() {
    return this.#choosers.map((chooser) => Number(chooser.value));
  }

  /** @param {number[]} numbers */
  choose(numbers) {
    const { scene } = this.#state;
    if (!scene || numbers[0] === numbers[1]) return;
    if (Math.max(...numbers) < scene.network.weights.length) this.#offer(scene, numbers);
    this.#state.refresh();
  }

  #redraw() {
    for (const surface of this.#surfaces) surface.invalidate();
  }

  /** @type {(scene: Scene, reshaped: boolean) => void} */
  #offerWeights(scene, reshaped) {
    const { network, unit } = scene;
    const [first, total] = [network.first(unit), network.weights.length];
    const offer = `${scene.shape} ${total > FOLLOWED && first}`;
    if (offer === this.#offered) return;
    this.#offered = offer;
    this.#offer(scene, reshaped ? [first, first + 1] : this.#chosen);
  }

  /** The chosen weights, the last ones and the selected unit's. @type {(scene: Scene, chosen: number[]) => void} */
  #offer(scene, chosen) {
    const { network, unit } = scene;
    const [first, total] = [network.first(unit), network.weights.length];
    const end = first + network.row(unit).length;
    const numbers = [...network.weights.keys()].filter(
      (n) => n >= total - FOLLOWED || (n >= first && n < end) || chosen.includes(n),
    );
    this.#choosers.forEach((chooser, axis) => {
      chooser.replaceChildren(
        ...numbers.map((n) => element("option", { value: String(n) }, weightName(scene, n))),
      );
      chooser.value = String(chosen[axis]);
    });
  }

  /** @param {HTMLSelectElement} changed */
  #keepApart(changed) {
    const other = this.#choosers[Number(changed === this.#choosers[0])];
    if (other.value === changed.value)
      other.selectedIndex = (other.selectedIndex + 1) % other.length;
    this.#state.refresh();
  }

  /** @type {(answer: ErrorSurface, request: SurfaceRequest) => void} */
  #take({ errors, reaches, path, patterns, sampled }, { across, up }) {
    const [lowest, highest] = [Math.min(...errors), Math.max(...errors)];
    const heights = errors.map((e) => (e - lowest) / (highest - lowest || 1));
    const side = Math.sqrt(errors.length);
    this.#terrain = { numbers: [across, up], reaches, side, heights, path };
    setText(byId("lowest-error"), figure(lowest));
    setText(byId("highest-error"), figure(highest));
    setText(byId("landscape-sample"), sampled ? `on ${count(patterns)} patterns` : "");
    const text = `The error over two weights runs from ${figure(lowest)} to ${figure(highest)}.`;
    for (const { canvas } of this.#surfaces) canvas.ariaLabel = text;
    this.#redraw();
  }

  /** @param {Point} point */
  #gripAt(point) {
    const [state, axes, terrain] = [this.#state, this.#axes, this.#terrain];
    if (!axes?.contains(point) || !terrain || !state.lab.owner) return null;
    const move = (/** @type {Point} */ to) => {
      const values = Object.values(axes.read(to));
      state.drag(terrain.numbers.map((number, axis) => [number, values[axis]]));
    };
    return { cursor: "crosshair", press: () => move(point), move, release: () => state.commit() };
  }
}

/** The path as shares of the two ranges, ending at the scene's own weights. @type {(scene: Scene, terrain: Terrain) => number[][]} */
function walk({ network }, { path, numbers, reaches }) {
  const points = Array.from({ length: path.length / 2 }, (_, i) => [path[2 * i], path[2 * i + 1]]);
  points.push(numbers.map((number) => network.weights[number]));
  return points.map((point) =>
    point.map((weight, axis) => Math.min(Math.max((weight / reaches[axis] + 1) / 2, 0), 1)),
  );
}

/** @type {(sheet: Sheet, scene: Scene, terrain: Terrain) => Axes} */
function drawMap(sheet, scene, terrain) {
  const { context } = sheet;
  const { side, heights, numbers, reaches } = terrain;
  const [across, up] = reaches.map((reach, axis) => ({
    title: weightName(scene, numbers[axis]),
    low: -reach,
    high: reach,
    ticks: [-2, 0, 2].map(
      (thirds) =>
        /** @type {[number, string]} */ ([(thirds * reach) / 3, brief((thirds * reach) / 3)]),
    ),
  }));
  const axes = new Axes(sheet, across, up);
  const place = (/** @type {number} */ column, /** @type {number} */ row) =>
    axes.at(column / (side - 1), row / (side - 1));
  const path = walk(scene, terrain).map(([x, y]) => axes.at(x, y));
  axes.draw(context, () => {
    const cell = axes.size / (side - 1);
    heights.forEach((height, index) => {
      const { x, y } = place(index % side, Math.floor(index / side));
      context.fillStyle = scaleColour(HEIGHTS, Math.sqrt(height));
      context.fillRect(x - cell / 2, y - cell / 2, cell + 1, cell + 1);
    });
    context.globalAlpha = 0.55;
    for (const level of LEVELS) stroke(context, contour(heights, side, level, place), "#fff", 0.8);
  });
  drawPath(context, path);
  return axes;
}

/** @type {(sheet: Sheet, camera: Camera, scene: Scene, terrain: Terrain) => void} */
function drawRelief({ context }, camera, scene, terrain) {
  const { side, heights, numbers } = terrain;
  const lifted = (/** @type {number[]} */ [x, y], height = heightAt(terrain, x, y)) =>
    camera.project([2 * x - 1, 2 * y - 1, 1.15 * height - 0.45]);
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];
  fill(context, through(corners.map((corner) => lifted(corner, 0))), "--sunken");
  for (const corner of corners) stroke(context, [lifted(corner, 0), lifted(corner)], "--line", 1);
  const [east, north] = camera.eye.map((place) => (place > 0 ? 1.16 : -0.16));
  const title = { colour: "ink", weight: 600, room: 110 };
  const nodes = Array.from(heights, (height, i) =>
    lifted([(i % side) / (side - 1), Math.floor(i / side) / (side - 1)], height),
  );
  const cells = [...nodes.keys()].filter((i) => i % side < side - 1 && i < side * (side - 1));
  const farness = (/** @type {number} */ i) =>
    Math.abs((i % side) / side - 9 * (east - 0.5)) + Math.abs(i / side / side - 9 * (north - 0.5));
  context.lineWidth = 0.7;
  for (const cell of cells.sort((one, other) => farness(other) - farness(one))) {
    const around = [cell, cell + 1, cell + side + 1, cell + side];
    const height = around.reduce((sum, node) => sum + heights[node], 0) / 4;
    context.beginPath();
    for (const node of around) context.lineTo(nodes[node].x, nodes[node].y);
    context.fillStyle = scaleColour(HEIGHTS, Math.sqrt(height));
    context.fill();
    context.strokeStyle = colour("--mesh");
    context.stroke();
  }
  label(context, weightName(scene, numbers[0]), lifted([0.5, north], 0), title);
  label(context, weightName(scene, numbers[1]), lifted([east, 0.5], 0), title);
  drawPath(
    context,
    walk(scene, terrain).map((point) => lifted(point)),
  );
}

/** @type {(terrain: Terrain, x: number, y: number) => number} */
function heightAt({ side, heights }, x, y) {
  const [column, row] = [x, y].map((share) => Math.min(Math.floor(share * (side - 1)), side - 2));
  const [across, up] = [x * (side - 1) - column, y * (side - 1) - row];
  const along = (/** @type {number} */ i) => heights[i] * (1 - across) + heights[i + 1] * across;
  return along(row * side + column) * (1 - up) + along((row + 1) * side + column) * up;
}

/** @type {(context: CanvasRenderingContext2D, path: Point[]) => void} */
function drawPath(context, path) {
  stroke(context, path, "--card", 4);
  stroke(context, path, "--ink", 1.8);
  fill(context, rounded(path[0], 7), "--ink");
  handle(context, path[path.length - 1]);
}
