/** The decision surface: the network's answer at every point of a plane of two inputs. */

import { byId, element, setText } from "../core/dom.js";
import { Surface } from "../core/surface.js";
import { Axes } from "./axes.js";
import { distance, draggable } from "./dragging.js";
import { contour, handle, hasFewClasses, mark, markRadius, rounded, stroke } from "./drawing.js";
import { extent, fieldOf, freeInputs } from "./field.js";
import { equation, flip, handlesOf, lineEnds, lineGrip } from "./line.js";
import { patternName, twoClasses, unitName, unscaled } from "./naming.js";
import { crossing, mostTelling } from "./separability.js";
import { viewPart } from "./types.js";

/** @import { PageState, Pattern, Scene } from "./page-state.js" */
/** @import { Axis } from "./axes.js" */

const MOST_LINES = 8;

export class Decision {
  #state;
  #choosers = ["decision-across", "decision-up"].map((id) => byId(id, HTMLSelectElement));
  /** @type {Axes | null} */
  #axes = null;

  /** @param {PageState} state */
  constructor(state) {
    this.#state = state;
    const surface = new Surface(
      byId("decision", HTMLCanvasElement),
      "Decision surface",
      (sheet) => {
        if (state.scene) this.#draw(sheet, state.scene);
      },
    );
    draggable(surface, (point) => point && this.#gripAt(point));
    byId("flip").onclick = () => state.scene && flip(state, state.scene);
    for (const chooser of this.#choosers) chooser.onchange = () => state.refresh();
    state.onScene((scene, reshaped) => {
      if (reshaped) this.#offerInputs(scene);
      const text = caption(scene);
      setText(byId("decision-caption"), text);
      surface.canvas.ariaLabel = `Decision surface. ${text}`;
      byId("flip").hidden = !hasLine(scene);
      surface.invalidate();
    });
    viewPart("plane", {
      isReady: () => state.isReady,
      read: () => this.#plane,
      apply: (plane) => {
        this.#choosers.forEach((chooser, axis) => {
          chooser.selectedIndex = Math.min(plane[axis], chooser.length - 1);
        });
        state.refresh();
      },
    });
  }

  get #plane() {
    return this.#choosers.map((chooser) => chooser.selectedIndex);
  }

  /** @param {Scene} scene */
  #offerInputs(scene) {
    const names = scene.outline.inputNames.slice(0, freeInputs(scene));
    const plane = names.length > 2 ? mostTelling(scene.outline, names.length) : [0, 1];
    this.#choosers.forEach((chooser, axis) => {
      chooser.replaceChildren(...names.map((name) => element("option", {}, name)));
      chooser.selectedIndex = Math.min(plane[axis], names.length - 1);
    });
    byId("decision-plane").hidden = names.length <= 2;
  }

  /** With one input, the other axis is the output. @type {(scene: Scene, pattern: Pattern) => import("./dragging.js").Point} */
  #position(scene, { inputs, targets }) {
    const [across, up] = this.#plane;
    const y = freeInputs(scene) > 1 ? inputs[up] : targets[outputOf(scene)];
    return /** @type {Axes} */ (this.#axes).place({ x: inputs[across], y });
  }

  /** @type {(sheet: import("../core/surface.js").Sheet, scene: Scene) => void} */
  #draw(sheet, scene) {
    const { context } = sheet;
    const { outline, network } = scene;
    const [across, up] = this.#plane.map((input) => inputAxis(scene, input));
    const axes = new Axes(sheet, across, freeInputs(scene) > 1 ? up : outputAxis(scene));
    this.#axes = axes;
    axes.draw(context, () => {
      this.#drawField(context, axes, scene);
      if (network.sizes[0] === 2) drawLines(context, axes, scene);
      if (network.last > 1) return;
      crossing(outline)?.forEach((pair, target) => {
        const ends = pair.map((pattern) => this.#position(scene, pattern));
        stroke(context, ends, target ? "--positive" : "--negative", 2, [2, 4]);
      });
    });
    const radius = markRadius(outline.sample.length);
    for (const pattern of outline.sample) {
      // A test row can lie beyond the training rows, whose range the axes have.
      const at = this.#position(scene, pattern);
      const reach = Math.max(Math.abs(at.x - axes.centre.x), Math.abs(at.y - axes.centre.y));
      if (reach <= axes.size / 2) mark(context, outline, pattern, outputOf(scene), at, radius);
    }
    stroke(context, rounded(this.#position(scene, scene.pattern), 2 * radius + 9), "--accent", 2);
    if (!hasLine(scene) || !this.#state.lab.owner || sheet.printing) return;
    const ends = lineEnds(axes, network.row(scene.unit), network.boundary(1));
    for (const at of handlesOf(ends)) handle(context, at);
  }

  /** @type {(context: CanvasRenderingContext2D, axes: Axes, scene: Scene) => void} */
  #drawField(context, axes, scene) {
    const { network, outline } = scene;
    const [field, output] = [fieldOf(scene, this.#plane), outputOf(scene)];
    const whole = hasFewClasses(outline) ? null : { layer: network.last, unit: output };
    context.globalAlpha = 0.55;
    field.draw(context, this.#state.hovered ?? whole, axes.centre, axes.size);
    context.globalAlpha = 1;
    const share = (/** @type {number} */ place) => place / (field.side - 1);
    if (freeInputs(scene) === 1) {
      const curve = Array.from({ length: field.side }, (_, column) => {
        const { x } = axes.read(axes.at(share(column), 0));
        const { shares } = network.answer({ ...scene.pattern, inputs: [x] }, outline.marking);
        return axes.place({ x, y: shares[output] });
      });
      stroke(context, curve, "--ink", 2);
    } else if (whole && outline.marking !== "near") {
      const edge = contour(field.nets[output], field.side, network.boundary(network.last), (x, y) =>
        axes.at(share(x), share(y)),
      );
      context.lineCap = "round";
      stroke(context, edge, "--ink", 1.5);
    }
  }

  /** @param {import("./dragging.js").Point} point */
  #gripAt(point) {
    const [state, scene, axes] = [this.#state, this.#state.scene, this.#axes];
    if (!scene || !axes) return null;
    const grip = hasLine(scene) && state.lab.owner ? lineGrip(state, scene, axes, point) : null;
    const reach = markRadius(scene.outline.sample.length) + 3;
    const pattern = scene.outline.sample.find(
      (each) => distance(this.#position(scene, each), point) < reach,
    );
    if (!pattern || grip?.cursor === "grab") return grip;
    return { cursor: "pointer", press: () => state.selectPattern(pattern) };
  }
}

/** @param {Scene} scene */
export const outputOf = ({ unit, network }) => (unit.layer === network.last ? unit.unit : 0);

/** @param {Scene} scene */
const hasLine = ({ unit, network }) => unit.layer === 1 && network.sizes[0] === 2;

/** @type {(scene: Scene, input: number) => Axis} */
function inputAxis(scene, input) {
  const { outline } = scene;
  const values = outline.bits ? [0, 1] : [-1, 0, 1];
  const ticks = /** @type {Axis["ticks"]} */ (values.map((v) => [v, unscaled(outline, input, v)]));
  return { title: outline.inputNames[input], ...extent(scene), ticks };
}

/** @param {Scene} scene @returns {Axis} */
export function outputAxis(scene) {
  const { outline } = scene;
  const text = (/** @type {number} */ value) =>
    unscaled(outline, outline.inputNames.length + outputOf(scene), value);
  const title = outline.targetNames[outputOf(scene)];
  const pair = twoClasses(outline, outputOf(scene));
  if (pair) return { title, low: -0.1, high: 1.1, ticks: pair.map((name, value) => [value, name]) };
  return { title, low: -0.1, high: 1.1, ticks: [0, 0.5, 1].map((value) => [value, text(value)]) };
}

/**
 * Those of the first layer, and under evolution those of a lone neuron's rivals.
 * @type {(context: CanvasRenderingContext2D, axes: Axes, scene: Scene) => void}
 */
function drawLines(context, axes, scene) {
  const { network, run, unit } = scene;
  const ends = (/** @type {ArrayLike<number>} */ row) => lineEnds(axes, row, network.boundary(1));
  const { rivals } = run.frame;
  context.globalAlpha = 0.3;
  for (let first = 0; first < rivals.length; first += network.weights.length) {
    const units = network.sizes[1] <= 2 ? network.sizes[1] : 0;
    for (let each = 0; each < units; each++) {
      stroke(context, ends(rivals.subarray(first + 3 * each)), "--mode-evolution", 1);
    }
  }
  context.globalAlpha = 0.6;
  for (
    let each = 0;
    network.last === 2 && network.sizes[1] <= MOST_LINES && each < network.sizes[1];
    each++
  ) {
    stroke(context, ends(network.row({ layer: 1, unit: each })), "--muted", 1, [5, 4]);
  }
  context.globalAlpha = 1;
  if (hasLine(scene)) stroke(context, ends(network.row(unit)), "--accent", 3);
}

/** @param {Scene} scene */
function caption(scene) {
  const { network, outline, unit } = scene;
  if (network.last === 1 && crossing(outline)) {
    return "No line can separate these points: the dotted segments cross.";
  }
  if (freeInputs(scene) > 2) {
    return `A slice: the other inputs are those of ${patternName(outline, scene.pattern)}.`;
  }
  if (hasLine(scene) && scene.run.parameters.task === "table")
    return "Drag the line or its handles.";
  if (hasLine(scene))
    return `${network.last > 1 ? `${unitName(scene, unit)}: ` : ""}${equation(scene, unit)}`;
  return network.sizes[0] === 2 ? "Pick a unit of the first layer to drag its line." : "";
}
