/** Small things that every stage draws. */

import { font, colour as resolve } from "./appearance.js";

/**
 * @typedef {[number, number]} Point
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{colour?: string, size?: number, weight?: number, align?: CanvasTextAlign, room?: number}} TextStyle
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
export function stroke(pen, path, colour, width = 1.5, lineCap = "round") {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap, lineJoin: "round" });
  pen.stroke(typeof path === "string" ? new Path2D(path) : path);
}

/** A rounded rectangle. @param {Pen} pen @param {Point} centre @param {Point} size
 * @param {number} radius @param {string} fill @param {string} [edge] */
export function box(pen, [x, y], [width, height], radius, fill, edge, thickness = 2) {
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, radius);
  paint(pen, fill, edge, thickness);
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

/** Cut short if it is wider than `room`. @param {Pen} pen @param {string} text @param {Point} at
 * @param {TextStyle} [style] */
export function label(pen, text, at, style = {}) {
  const { colour = "muted", size = 12, weight = 450, align = "center", room } = style;
  pen.font = font(size, weight);
  Object.assign(pen, { fillStyle: ink(colour), textAlign: align, textBaseline: "middle" });
  while (room !== undefined && text.length > 2 && pen.measureText(text).width > room) {
    text = `${text.slice(0, -2)}…`;
  }
  pen.fillText(text, ...at);
}
