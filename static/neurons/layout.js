/** Where the units and links of the network diagram go. */

import { between } from "./dragging.js";

/** @import { Scene } from "./page-state.js" */
/** @import { Point } from "./dragging.js" */
/** @typedef {import("./types.js").Unit & Point & {size: number}} Node */
/** @typedef {{number: number, from: Point, to: Node, knob: Point, faint: boolean}} Link */
/** @typedef {{nodes: Node[][], links: Link[], thresholds: Link[], omitted: boolean, labelled: boolean}} Layout */

const USUAL_UNIT = 46;
/** Names get more where that leaves each layer its room. */
const [NAME_ROOM, LAYER_ROOM] = [68, 100];
const USUAL_ROOM = 380;
const MOST_LINKS_A_LAYER = 160;
const MOST_LABELLED_WEIGHTS = 9;
export const SMALLEST_NAMED = 11;

/**
 * @param {Scene} scene
 * @param {{width: number, height: number}} sheet
 * @returns {Layout}
 */
export function layOut(scene, { width, height }) {
  const { network, outline } = scene;
  const labelled = network.weights.length <= MOST_LABELLED_WEIGHTS;
  const room = height - 22;
  const zoom = Math.max(room / USUAL_ROOM, 1);
  const pixel = outline.side ? Math.min(width / 4.2, room / 1.5) / outline.side : 0;
  const margin = (zoom * USUAL_UNIT) / 2 + 3;
  const most = Math.max(NAME_ROOM, (width - 2 * margin - LAYER_ROOM * network.last) / 2);
  const left = outline.side
    ? (pixel * outline.side) / 2 + 2
    : margin + roomFor(outline.inputNames, most);
  const right = width - margin - roomFor(outline.targetNames, most);
  const nodes = network.sizes.map((count, layer) => {
    const x = left + ((right - left) * layer) / network.last;
    const pitch = Math.min(room / count, zoom * (labelled ? 130 : 72));
    const size = Math.min(zoom * USUAL_UNIT, Math.max(0.84 * pitch, 1.5), width / 8);
    return Array.from({ length: count }, (_, unit) => {
      if (layer || !outline.side) {
        return { layer, unit, size, x, y: room / 2 + pitch * (unit - (count - 1) / 2) };
      }
      const offset = (/** @type {number} */ place) =>
        pixel * (place - (Number(outline.side) - 1) / 2);
      const [column, row] = [unit % outline.side, Math.floor(unit / outline.side)];
      return { layer, unit, size: pixel - 1.5, x: x + offset(column), y: room / 2 + offset(row) };
    });
  });
  const links = nodes.slice(1).flatMap((units, index) => linksInto(scene, units, nodes[index]));
  const thresholds = nodes.slice(1).flatMap((units, index) =>
    units.map((to) => {
      const knob = labelled
        ? { x: to.x, y: to.y + to.size / 2 + 13 }
        : { x: to.x - to.size / 2, y: to.y + to.size / 2 - 2 };
      return {
        number: network.first(to) + nodes[index].length,
        from: knob,
        to,
        knob,
        faint: false,
      };
    }),
  );
  const omitted = links.length + thresholds.length < network.weights.length;
  return { nodes, links, thresholds, omitted, labelled };
}

/** @param {string[]} names @param {number} most */
const roomFor = (names, most) =>
  names.length > 12
    ? NAME_ROOM
    : Math.min(8 + 7 * Math.max(...names.map((name) => name.length)), most);

/** The strongest, if there are many. @type {(scene: Scene, units: Node[], sources: Node[]) => Link[]} */
function linksInto({ network, unit: selected }, units, sources) {
  const crowded = units.length * sources.length > MOST_LINKS_A_LAYER;
  let weakest = 0;
  if (crowded) {
    const first = network.first(units[0]);
    const layer = network.weights.subarray(first, first + units.length * (sources.length + 1));
    const step = Math.ceil(layer.length / 2000);
    const strengths = layer
      .filter((_, index) => index % step === 0)
      .map(Math.abs)
      .sort();
    weakest = strengths[Math.floor(strengths.length * (1 - MOST_LINKS_A_LAYER / layer.length))];
  }
  /** @type {Link[]} */
  const links = [];
  for (const to of units) {
    const faint = sources.length > 12 && to.layer === selected.layer && to.unit !== selected.unit;
    const first = network.first(to);
    sources.forEach((source, index) => {
      if (crowded && Math.abs(network.weights[first + index]) <= weakest) return;
      // Crossing links keep their labels apart by carrying them near one end.
      const knob = between(source, to, units.length > 1 && to.unit !== index ? 0.27 : 0.5);
      links.push({ number: first + index, from: source, to, knob, faint });
    });
  }
  return links;
}
