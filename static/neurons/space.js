/** The patterns as an output unit sees them, in up to three dimensions, and its dividing plane. */

import { byId, setText } from "../core/dom.js";
import { Surface } from "../core/surface.js";
import { Camera } from "./camera.js";
import { outputOf } from "./decision.js";
import { fill, label, mark, markRadius, stroke, through } from "./drawing.js";
import { unitName } from "./naming.js";
import { viewPart } from "./types.js";

/** @import { PageState, Scene } from "./page-state.js" */

// The patterns fill this much of the cube, so that the plane reaches beyond them.
const INNER = 0.72;
const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
  [1, 2, 4].map((bit) => (bits & bit ? 1 : -1)),
);
const EDGES = CORNERS.flatMap((corner, bits) =>
  [1, 2, 4].filter((bit) => !(bits & bit)).map((bit) => [corner, CORNERS[bits | bit]]),
);

/** @param {Scene} scene */
export const fitsInSpace = ({ network }) => [2, 3].includes(network.sizes[network.last - 1]);

/** @param {PageState} state */
export function mountSpace(state) {
  const surface = new Surface(byId("space", HTMLCanvasElement), "Three dimensions", (sheet) => {
    if (state.scene && fitsInSpace(state.scene)) draw(sheet.context, camera, state.scene);
  });
  const camera = new Camera(surface, -0.62, 0.2);
  viewPart("space", camera.asViewPart);
  state.onScene(({ network }) => {
    const what =
      network.last > 1 ? "The patterns as the hidden units pass them on" : "The patterns";
    setText(byId("space-caption"), `${what}, and the output’s plane. Drag to turn.`);
    surface.invalidate();
  });
}

/** @type {(context: CanvasRenderingContext2D, camera: Camera, scene: Scene) => void} */
function draw(context, camera, scene) {
  const { network, outline } = scene;
  const [layer, output] = [network.last - 1, outputOf(scene)];
  const signals = outline.sample.map(({ inputs }) => {
    network.forward(inputs);
    return [...network.signals[layer], 0].slice(0, 3);
  });
  const ranges = [0, 1, 2].map((axis) => {
    const values = signals.map((signal) => signal[axis]);
    return [Math.min(0, ...values), Math.max(1, ...values)];
  });
  const weights = Array.from(network.row({ layer: network.last, unit: output }));
  const threshold = (weights.pop() ?? 0) + network.boundary(network.last);
  const net = (/** @type {number[]} */ point) =>
    weights.reduce((sum, weight, axis) => {
      const [low, high] = ranges[axis];
      return sum + weight * (low + ((high - low) * (point[axis] / INNER + 1)) / 2);
    }, -threshold);

  drawCube(
    context,
    camera,
    weights.map((_, unit) => unitName(scene, { layer, unit })),
  );
  const radius = markRadius(signals.length);
  const points = signals
    .map((signal, index) => {
      const point = signal.map((value, axis) => {
        const [low, high] = ranges[axis];
        return INNER * ((2 * (value - low)) / (high - low) - 1);
      });
      const inFront = net(point) > 0 === net(camera.eye) > 0;
      return { pattern: outline.sample[index], point, at: camera.project(point), inFront };
    })
    .sort((one, other) => other.at.depth - one.at.depth);
  for (const front of [false, true]) {
    if (front) drawPlane(context, camera, net);
    for (const { pattern, point, at } of points.filter(({ inFront }) => inFront === front)) {
      const foot = camera.project([point[0], point[1], -INNER]);
      if (points.length <= 40) stroke(context, [at, foot], "--muted", 1, [2, 3]);
      mark(context, outline, pattern, output, at, radius);
      if (points.length <= 12)
        label(context, pattern.name, { x: at.x, y: at.y + 17 }, { colour: "ink" });
    }
  }
}

/** @type {(context: CanvasRenderingContext2D, camera: Camera, names: string[]) => void} */
function drawCube(context, camera, names) {
  const inner = (/** @type {number[]} */ corner) => camera.project(corner.map((v) => v * INNER));
  fill(context, through([0, 1, 3, 2].map((corner) => inner(CORNERS[corner]))), "--sunken");
  for (const edge of EDGES) stroke(context, edge.map(inner), "--line", 1);
  names.forEach((name, axis) => {
    const along = (/** @type {number} */ reach) =>
      inner([0, 1, 2].map((each) => (each === axis ? reach : -1)));
    stroke(context, [along(-1), along(1.4)], "--muted", 1.2);
    label(context, name, along(1.75), { colour: "ink", weight: 600, room: 80 });
  });
}

/** @type {(context: CanvasRenderingContext2D, camera: Camera, net: (point: number[]) => number) => void} */
function drawPlane(context, camera, net) {
  const cuts = EDGES.filter(([from, to]) => net(from) > 0 !== net(to) > 0).map(([from, to]) => {
    const share = net(from) / (net(from) - net(to));
    return camera.project(from.map((start, axis) => start + (to[axis] - start) * share));
  });
  const mean = (/** @type {"x" | "y"} */ axis) =>
    cuts.reduce((sum, cut) => sum + cut[axis], 0) / cuts.length;
  const angle = (/** @type {{x: number, y: number}} */ { x, y }) =>
    Math.atan2(y - mean("y"), x - mean("x"));
  const plane = through(cuts.toSorted((one, other) => angle(one) - angle(other)));
  plane.closePath();
  context.globalAlpha = 0.28;
  fill(context, plane, "--accent");
  context.globalAlpha = 1;
  stroke(context, plane, "--accent", 1.5);
}
