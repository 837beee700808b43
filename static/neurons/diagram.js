/** The network: a link's width is its weight, and a unit shows what it responds to. */

import { weightColour } from "../core/appearance.js";
import { byId } from "../core/dom.js";
import { decimal } from "../core/format.js";
import { Surface } from "../core/surface.js";
import { distance, distanceToSegment, draggable } from "./dragging.js";
import { fill, hasFewClasses, label, mark, rounded, stroke, toneColour } from "./drawing.js";
import { fieldOf, freeInputs } from "./field.js";
import { layOut, SMALLEST_NAMED } from "./layout.js";
import { brief, unitName } from "./naming.js";

/** @import { PageState, Scene } from "./page-state.js" */
/** @import { Grip, Point } from "./dragging.js" */
/** @import { Layout, Link, Node } from "./layout.js" */
/** @import { Pen } from "../core/drawing.js" */

const WEIGHT_A_PIXEL = 0.02;

export class Diagram {
  #state;
  #surface;
  /** @type {Layout | null} */
  #layout = null;
  /** The number of the weight under the pointer. @type {number | undefined} */
  #pointedAt;

  /** @param {PageState} state */
  constructor(state) {
    this.#state = state;
    this.#surface = new Surface(byId("network", HTMLCanvasElement), "Network", (sheet) => {
      if (state.scene) this.#draw(sheet, state.scene);
    });
    draggable(this.#surface, (point) => this.#gripAt(point));
    state.onScene(({ network }, reshaped) => {
      if (reshaped) {
        this.#layout = null;
        this.#surface.canvas.ariaLabel = `A network with layers of ${network.sizes.join(", ")} units`;
      }
      this.#surface.invalidate();
    });
  }

  /** @type {(sheet: import("../core/surface.js").Sheet, scene: Scene) => void} */
  #draw(sheet, scene) {
    const { context, width, height, printing } = sheet;
    const layout = layOut(scene, sheet);
    this.#layout = layout;
    const { weights } = scene.network;
    const unitWeight = Math.max(
      1.5,
      ...layout.links.map(({ number }) => Math.abs(weights[number])),
    );
    const thickest = layout.links.length > 100 ? 2.5 : layout.links.length > 24 ? 4.5 : 8;
    for (const { number, from, to, faint } of layout.links) {
      const strength = weights[number] / unitWeight;
      const thickness = 0.5 + thickest * Math.abs(strength);
      const ink = weightColour(Math.sign(strength) * Math.abs(strength) ** 0.4);
      context.globalAlpha = faint ? 0.1 : 0.9;
      const dashed = strength < 0 && layout.links.length <= 100;
      stroke(context, [from, to], ink, thickness, dashed ? [6 + thickness, 2.5] : []);
    }
    context.globalAlpha = 1;
    drawUnits(sheet, scene, layout);
    for (const { number, knob, to } of layout.labelled ? [] : layout.thresholds) {
      if (to.size < 20) continue;
      fill(context, rounded(knob, 8), weightColour(weights[number] / unitWeight));
      stroke(context, rounded(knob, 8), "--card", 1);
    }
    for (const link of [...layout.links, ...layout.thresholds]) {
      const pointedAt = link.number === this.#pointedAt;
      if (layout.labelled || pointedAt) drawKnob(context, link, weights[link.number], pointedAt);
    }
    const hints = [
      layout.omitted && "Only the strongest links are drawn.",
      this.#state.lab.owner &&
        !printing &&
        (layout.omitted
          ? "Drag one to change it."
          : "Drag a weight or a threshold θ to change it."),
    ];
    label(
      context,
      hints.filter(Boolean).join(" "),
      { x: width / 2, y: height - 7 },
      { room: width },
    );
  }

  /** @param {Point | null} point @returns {Grip | null} */
  #gripAt(point) {
    const [state, layout, scene] = [this.#state, this.#layout, this.#state.scene];
    const { node, link } = point && layout ? find(layout, point) : {};
    const hovered = node?.layer ? { layer: node.layer, unit: node.unit } : null;
    if (
      link?.number !== this.#pointedAt ||
      JSON.stringify(hovered) !== JSON.stringify(state.hovered)
    ) {
      [this.#pointedAt, state.hovered] = [link?.number, hovered];
      state.refresh();
    }
    if (hovered) return { cursor: "pointer", press: () => state.selectUnit(hovered) };
    if (!link || !scene || !state.lab.owner) return null;
    const start = scene.network.weights[link.number];
    return {
      cursor: "ns-resize",
      press: () => state.selectUnit(link.to),
      move: (to, from) =>
        state.drag([[link.number, start + WEIGHT_A_PIXEL * (to.x - from.x + from.y - to.y)]]),
      release: () => state.commit(),
    };
  }
}

/** @type {(layout: Layout, point: Point) => {node?: Node, link?: Link}} */
function find({ nodes, links, thresholds, labelled }, point) {
  const knobs = labelled ? [...links, ...thresholds] : thresholds.filter(({ to }) => to.size >= 20);
  const knob = knobs.find((link) => distance(link.knob, point) < (labelled ? 17 : 6));
  if (knob) return { link: knob };
  const inside = (/** @type {Node} */ { x, y, size }) =>
    Math.abs(x - point.x) <= Math.max(size / 2, 8) && Math.abs(y - point.y) <= size / 2 + 1;
  const node = nodes.flat().find(inside);
  if (node) return { node };
  const gap = (/** @type {Link} */ link) => distanceToSegment(point, link.from, link.to);
  const near = links.filter((link) => !link.faint && gap(link) < 7);
  return { link: near.sort((one, other) => gap(one) - gap(other))[0] };
}

/** @type {(sheet: import("../core/surface.js").Sheet, scene: Scene, layout: Layout) => void} */
function drawUnits({ context, width }, scene, { nodes }) {
  const { network, outline, unit: selected } = scene;
  const field = freeInputs(scene) <= 2 ? fieldOf(scene, [0, freeInputs(scene) - 1]) : null;
  network.forward(scene.pattern.inputs);
  for (const node of nodes.flat()) {
    const { layer, unit, x, y, size } = node;
    const signal = network.signals[layer][unit];
    const isPixel = layer === 0 && outline.side;
    const showsWeights = layer === 1 && outline.side && size >= 14;
    const shape = rounded(node, size, size, field || isPixel || showsWeights ? size / 7 : size / 2);
    const tone = layer ? network.tone(layer, signal) : outline.bits ? 2 * signal - 1 : signal;
    fill(context, shape, isPixel ? (signal ? "--ink" : "--sunken") : toneColour(tone));
    if (field || showsWeights) {
      context.save();
      context.clip(shape);
      if (field) field.draw(context, node, node, size);
      else drawWeights(context, node, network.row(node), Number(outline.side));
      context.restore();
    } else if (size >= 26) {
      const colour = Math.abs(tone) > 0.6 ? "on-tone" : "ink";
      label(context, brief(signal, 2), node, { colour, weight: 650, room: size });
    }
    const isSelected = layer === selected.layer && unit === selected.unit;
    if (isSelected) stroke(context, shape, "--accent", 2.5);
    else if (size >= 6 && !isPixel) stroke(context, shape, "--muted", 0.75);
    if (isPixel || size < SMALLEST_NAMED || (layer && layer < network.last)) continue;
    const beside = { x: x + (layer ? 1 : -1) * (size / 2 + 5), y };
    const style = { colour: "ink", weight: 550, room: layer ? width - beside.x : beside.x };
    label(context, unitName(scene, node), beside, { ...style, align: layer ? "left" : "right" });
    if (!layer || outline.side || !hasFewClasses(outline)) continue;
    // The key to the marks on the decision surface.
    const targets = outline.targetNames.map((_, each) => Number(each === unit));
    mark(context, outline, { targets, testing: false }, unit, { x: beside.x + 5, y: y + 14 }, 4.5);
  }
  const [first] = nodes[0];
  if (!outline.side && first.size < SMALLEST_NAMED) {
    const middle = { x: first.x - 8, y: nodes[0][nodes[0].length >> 1].y };
    label(context, `${nodes[0].length} inputs`, middle, { align: "right" });
  }
}

/** A unit's weights, laid out like the pixels that they listen to. @type {(context: Pen, node: Node, row: Float64Array, side: number) => void} */
function drawWeights(context, { x, y, size }, row, side) {
  const weights = row.subarray(0, side * side);
  const [strongest, cell] = [Math.max(0.5, ...weights.map(Math.abs)), size / side];
  weights.forEach((weight, index) => {
    context.fillStyle = toneColour(weight / strongest);
    const [column, line] = [index % side, Math.floor(index / side)];
    context.fillRect(
      x - size / 2 + column * cell,
      y - size / 2 + line * cell,
      cell + 0.5,
      cell + 0.5,
    );
  });
}

/** @type {(context: Pen, link: Link, weight: number, pointedAt: boolean) => void} */
function drawKnob(context, { from, knob }, weight, pointedAt) {
  const text = `${from === knob ? "θ " : ""}${decimal(weight)}`;
  const shape = rounded(knob, 14 + 6.6 * text.length, 19);
  fill(context, shape, pointedAt ? "--accent-soft" : "--card");
  stroke(context, shape, "--accent", pointedAt ? 2 : 1);
  label(context, text, { x: knob.x, y: knob.y + 0.5 }, { colour: "ink", weight: 600 });
}
