/** Small things that the maze, the mind and the panels all draw. */

import { font, colour as resolve } from "../core/appearance.js";

/**
 * @typedef {[number, number]} Point
 * @typedef {CanvasRenderingContext2D} Pen
 */

/** A colour of the stylesheet. @param {string} name */
export const ink = (name) => resolve(`--${name}`);

/** @param {number} progress */
export const ease = (progress) => progress * progress * (3 - 2 * progress);

/** The part of a progress between two marks, stretched to run from 0 to 1.
 * @param {number} progress @param {number} from @param {number} to */
export const during = (progress, from, to) =>
  Math.max(0, Math.min(1, (progress - from) / (to - from)));

/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
export const between = (from, to, share) => [
  from[0] + (to[0] - from[0]) * share,
  from[1] + (to[1] - from[1]) * share,
];

/** Centres a drawing of a fixed size in the space at hand. @param {Point} space @param {Point} size */
export function fitting([width, height], size) {
  const scale = Math.min(width / size[0], height / size[1]);
  const margin = [(width - size[0] * scale) / 2, (height - size[1] * scale) / 2];
  return new DOMMatrix([scale, 0, 0, scale, ...margin]);
}

/** @param {Pen} pen @param {Point} space @param {Point} size */
export function fit(pen, space, size) {
  pen.setTransform(pen.getTransform().multiply(fitting(space, size)));
}

/** @param {Point} from @param {Point} to */
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** Strokes an SVG path. @param {Pen} pen @param {string | Path2D} path @param {string} colour */
export function stroke(pen, path, colour, width = 1.5) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineCap = pen.lineJoin = "round";
  pen.stroke(typeof path === "string" ? new Path2D(path) : path);
}

/** A rounded rectangle. @param {Pen} pen @param {Point} centre @param {Point} size
 * @param {number} radius @param {string} fill @param {string} [edge] */
export function box(pen, [x, y], [width, height], radius, fill, edge, thickness = 2) {
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, radius);
  paint(pen, fill, edge, thickness);
}

/** @param {Pen} pen @param {Point} at @param {number} door @param {number} size
 * @param {string} colour */
export function arrow(pen, [x, y], door, size, colour) {
  const reach = door ? size : -size;
  const path = `M${x - reach} ${y}h${2 * reach}m${-reach} ${-0.9 * size}l${reach} ${0.9 * size}l${-reach} ${0.9 * size}`;
  stroke(pen, path, colour, size / 3);
}

/** The mark of surgery. @param {Pen} pen @param {Point} at @param {number} size */
export function cross(pen, [x, y], size) {
  const path = `M${x - size} ${y - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`;
  stroke(pen, path, ink("card"), 6);
  stroke(pen, path, ink("cut"), 3);
}

/** @param {Pen} pen @param {Point[]} points @param {string} colour @param {number} width */
export function line(pen, points, colour, width) {
  const path = new Path2D();
  for (const point of points) path.lineTo(...point);
  stroke(pen, path, colour, width);
}

/** Fill the current path, and outline it if an edge is given.
 * @param {Pen} pen @param {string} fill @param {string} [edge] */
function paint(pen, fill, edge, width = 1.5) {
  pen.fillStyle = fill;
  pen.fill();
  if (!edge) return;
  Object.assign(pen, { strokeStyle: edge, lineWidth: width });
  pen.stroke();
}

/** @param {Pen} pen @param {Point} at @param {number} radius
 * @param {string} fill @param {string} [edge] */
export function disc(pen, at, radius, fill, edge, width = 1.5) {
  pen.beginPath();
  pen.arc(...at, radius, 0, 2 * Math.PI);
  paint(pen, fill, edge, width);
}

/** @param {Pen} pen @param {Point} at @param {number} radius @param {string} fill */
export function star(pen, [x, y], radius, fill) {
  pen.beginPath();
  for (let corner = 0; corner < 10; corner++) {
    const [reach, angle] = [radius * (corner % 2 ? 0.48 : 1), (corner * Math.PI) / 5];
    pen.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
  paint(pen, fill);
}

const BOLT = new Path2D("M.3 -1L-.62 .18H-.08L-.3 1L.62 -.2H.08Z");

/** A star for a reward and a bolt for a punishment, large or small.
 * @param {Pen} pen @param {Point} at @param {number} exit From 0, the big reward, to 3.
 * @param {number} radius @param {string} fill */
export function exitSign(pen, at, exit, radius, fill) {
  const size = radius * (exit % 3 ? 0.6 : 1);
  if (exit < 2) return star(pen, at, size, fill);
  pen.save();
  pen.transform(size, 0, 0, size, ...at);
  pen.fillStyle = fill;
  pen.fill(BOLT);
  pen.restore();
}

/** @param {Pen} pen @param {string} text @param {Point} at
 * @param {{colour?: string, size?: number, weight?: number, align?: CanvasTextAlign}} [style] */
export function label(pen, text, at, style = {}) {
  const { colour = "muted", size = 12, weight = 450, align = "center" } = style;
  pen.font = font(size, weight);
  Object.assign(pen, { fillStyle: ink(colour), textAlign: align, textBaseline: "middle" });
  pen.fillText(text, ...at);
}
