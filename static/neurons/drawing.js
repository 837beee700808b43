/** The marks that the page's canvases share. */

import { colour, scaleColour } from "../core/appearance.js";
import * as core from "../core/drawing.js";

/** @import { Pattern } from "./page-state.js" */
/** @import { Point } from "./dragging.js" */
/** @import { Outline } from "./types.js" */
/** @import { Pen, TextStyle } from "../core/drawing.js" */

const TONES = ["--negative", "--neutral", "--positive"];
const CLASS_SHAPES = [
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  "M0-1.3L1.2.9h-2.4z",
  "M-.9-.9h1.8v1.8h-1.8z",
  "M0-1.3L1.3 0 0 1.3-1.3 0z",
  "M0 1.3L1.2-.9h-2.4z",
  "M-.4-1.2h.8v.8h.8v.8h-.8v.8h-.8v-.8h-.8v-.8h.8z",
].map((path) => new Path2D(path));

/** A signal's colour, from −1 for no to 1 for yes. @param {number} tone */
export const toneColour = (tone) => scaleColour(TONES, (tone + 1) / 2);

/** Whether each class gets a colour and a shape of its own. @param {Outline} outline */
export const hasFewClasses = ({ marking, targetNames }) =>
  marking === "highest" && targetNames.length <= CLASS_SHAPES.length;

/** @param {ArrayLike<number>} values */
export const winner = (values) => Array.from(values).indexOf(Math.max(...Array.from(values)));

/** @type {(context: Pen, text: string, at: Point, style?: TextStyle) => void} */
export const label = (context, text, { x, y }, style) =>
  core.label(context, text, [x, y], { size: 11, weight: 500, ...style });

/** @type {(context: Pen, line: Point[] | Path2D, ink: string, width: number, dash?: number[]) => void} */
export function stroke(context, line, ink, width, dash = []) {
  context.setLineDash(dash);
  core.stroke(context, line instanceof Path2D ? line : through(line), colour(ink), width, "butt");
  context.setLineDash([]);
}

/** @type {(context: Pen, path: Path2D, ink: string) => void} */
export function fill(context, path, ink) {
  context.fillStyle = colour(ink);
  context.fill(path);
}

/** @param {Point[]} points */
export function through(points) {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  return path;
}

/** @type {(centre: Point, width: number, height?: number, radius?: number) => Path2D} */
export function rounded({ x, y }, width, height = width, radius = height / 2) {
  const path = new Path2D();
  path.roundRect(x - width / 2, y - height / 2, width, height, radius);
  return path;
}

/** Something to take hold of. @type {(context: Pen, at: Point) => void} */
export function handle(context, at) {
  fill(context, rounded(at, 15), "--card");
  stroke(context, rounded(at, 15), "--accent", 2.5);
}

/**
 * A pattern by its target: solid for 1 and hollow for 0, or else the mark of its class. A test
 * pattern has a dark rim.
 * @param {Pen} context
 * @param {Outline} outline
 * @param {Pick<Pattern, "targets" | "testing">} pattern
 * @param {number} output
 * @param {Point} at
 * @param {number} radius
 */
export function mark(context, outline, { targets, testing }, output, at, radius) {
  const kind = hasFewClasses(outline) ? winner(targets) : null;
  const shape = CLASS_SHAPES[kind ?? 0];
  const ink = kind === null ? toneColour(2 * targets[output] - 1) : `--class-${kind}`;
  context.save();
  context.transform(radius, 0, 0, radius, at.x, at.y);
  // A middling amount has no colour of its own to stand out by.
  if (testing) stroke(context, shape, "--ink", 3.2 / radius);
  else if (outline.marking === "near") stroke(context, shape, "--muted", 1.2 / radius);
  else stroke(context, shape, "--card", 2.4 / radius);
  fill(context, shape, ink);
  if (kind === null && outline.marking !== "near" && !targets[output]) {
    fill(context, rounded({ x: 0, y: 0 }, 1), "--card");
  }
  context.restore();
}

/** @param {number} patterns */
export const markRadius = (patterns) => (patterns <= 12 ? 8 : patterns <= 40 ? 5.5 : 3.4);

/**
 * Where a grid of values crosses a level, by marching squares.
 * @param {ArrayLike<number>} values Row after row.
 * @param {number} side
 * @param {number} level
 * @param {(column: number, row: number) => Point} place
 */
export function contour(values, side, level, place) {
  const path = new Path2D();
  const CORNERS = [0, 1, side + 1, side, 0];
  for (let cell = 0; cell < side * (side - 1); cell++) {
    let crossings = 0;
    for (let edge = 0; edge < 4 && cell % side < side - 1; edge++) {
      const from = cell + CORNERS[edge];
      const to = cell + CORNERS[edge + 1];
      if (values[from] > level === values[to] > level) continue;
      const share = (level - values[from]) / (values[to] - values[from]);
      const [row, nextRow] = [Math.floor(from / side), Math.floor(to / side)];
      const column = (from % side) + share * ((to % side) - (from % side));
      const { x, y } = place(column, row + share * (nextRow - row));
      if (crossings++ % 2) path.lineTo(x, y);
      else path.moveTo(x, y);
    }
  }
  return path;
}
