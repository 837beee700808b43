/** Paints one grid, or one set of points, lines or bars. */

import { font } from "../core/appearance.js";
import { element } from "../core/dom.js";
import { ink, label, stroke } from "../core/drawing.js";
import { drawAxes, drawTitles, fitted, withinTitles } from "./axes.js";
import { chosenColour, kindColour, palette } from "./shades.js";

/** @import { Pen } from "../core/drawing.js" */
/** @import { Area, Bars, Drawing, Grid, Lines, Points, Ranges } from "./types.js" */

const LEAST_RULED_CELL = 7;
const pixels = element("canvas");

/** @param {Pen} pen @param {Drawing} drawing @param {Ranges} ranges @param {Area} room */
export function paint(pen, drawing, ranges, room) {
  pen.save();
  if (drawing.kind === "grid") paintGrid(pen, drawing, ranges, room);
  else if (drawing.kind === "points") paintPoints(pen, drawing, ranges, room);
  else if (drawing.kind === "lines") paintLines(pen, drawing, ranges, room);
  else paintBars(pen, drawing, ranges, room);
  pen.restore();
}

/** @param {Pen} pen @param {Area} area */
function clip(pen, { left, top, width, height }, margin = 0) {
  pen.beginPath();
  pen.rect(left - margin, top - margin, width + 2 * margin, height + 2 * margin);
  pen.clip();
}

/** @param {Grid} grid @param {Ranges} ranges */
function imageOf(grid, ranges) {
  const { rgb, codes, columns } = grid;
  const cells = rgb ? rgb.length / 3 : codes.length;
  if (!cells) return null;
  const image = new ImageData(columns, Math.ceil(cells / columns));
  if (rgb) {
    for (let byte = 0; byte < 4 * cells; byte++) {
      image.data[byte] = byte % 4 === 3 ? 255 : rgb[byte - (byte >> 2)];
    }
    return image;
  }
  const table = new Uint8Array(4 * 256);
  palette(grid, ranges.shades).forEach((shade, code) => {
    table.set([...(shade.match(/\d+/g) ?? []).slice(0, 3).map(Number), 255], 4 * code);
  });
  const [shades, painted] = [new Uint32Array(table.buffer), new Uint32Array(image.data.buffer)];
  for (let cell = 0; cell < cells; cell++) painted[cell] = shades[codes[cell]];
  return image;
}

/** @param {Pen} pen @param {Grid} grid @param {Ranges} ranges @param {Area} room */
function paintGrid(pen, grid, ranges, room) {
  const image = imageOf(grid, ranges);
  if (!image) return;
  const { width: columns, height: rows } = image;
  const outer = withinTitles(grid, room);
  // Square cells are for maps. A table, which has axis titles or is long and thin, fills the room.
  const isThin = Math.max(columns / rows, rows / columns) > 3 && Math.max(columns, rows) > 30;
  const area =
    isThin || (columns !== rows && (grid.xTitle || grid.yTitle))
      ? outer
      : fitted(outer, columns, rows);
  Object.assign(pixels, { width: columns, height: rows })
    .getContext("2d")
    ?.putImageData(image, 0, 0);
  const [across, down] = [area.width / columns, area.height / rows];
  pen.imageSmoothingEnabled = Math.max(across, down) * pen.getTransform().a < 1;
  pen.drawImage(pixels, area.left, area.top, area.width, area.height);
  if (Math.min(across, down) >= LEAST_RULED_CELL && !grid.rgb) {
    let rules = "";
    for (let i = 1; i < columns; i++)
      rules += `M${area.left + i * across} ${area.top}v${area.height}`;
    for (let i = 1; i < rows; i++) rules += `M${area.left} ${area.top + i * down}h${area.width}`;
    stroke(pen, rules, ink("card"), Math.min(across, down, 30) / 14);
  }
  drawTitles(pen, grid, area);
}

/** @param {Pen} pen @param {Points} points @param {Ranges} ranges @param {Area} room */
function paintPoints(pen, points, ranges, room) {
  const { area, x, y } = drawAxes(pen, points, ranges, room);
  const colours = palette(points, ranges.shades);
  const spacing = Math.sqrt((area.width * area.height) / points.x.length);
  const usual = Math.min(Math.max(spacing / 6, 1.1), 5);
  clip(pen, area, 5);
  pen.globalAlpha = 0.85;
  points.codes.forEach((code, i) => {
    pen.fillStyle = colours[code] ?? ink("zero");
    pen.beginPath();
    pen.arc(x(points.x[i]), y(points.y[i]), usual * Math.max(points.sizes[i], 0), 0, 2 * Math.PI);
    pen.fill();
  });
}

/** @param {Pen} pen @param {Lines} lines @param {Ranges} ranges @param {Area} room */
function paintLines(pen, lines, ranges, room) {
  const { area, x, y } = drawAxes(pen, lines, ranges, room);
  clip(pen, area, 2);
  lines.series.forEach(({ values, colour }, place) => {
    const path = new Path2D();
    values.forEach((value, i) => {
      // After a gap it starts anew, and a lone value still shows as a dot.
      if (!Number.isFinite(values[i - 1])) path.moveTo(x(lines.x[i]) - 0.01, y(value));
      path.lineTo(x(lines.x[i]), y(value));
    });
    stroke(pen, path, chosenColour(colour, kindColour(place)), lines.series.length > 8 ? 1 : 1.8);
  });
}

/** @param {Pen} pen @param {Bars} bars @param {Ranges} ranges @param {Area} room */
function paintBars(pen, bars, ranges, room) {
  const { area, y } = drawAxes(pen, bars, ranges, room);
  const slot = area.width / bars.labels.length;
  const middle = (/** @type {number} */ index) => area.left + (index + 0.5) * slot;
  pen.font = font(11);
  const widest = Math.max(...bars.labels.map((text) => pen.measureText(text).width));
  // A few bars all keep their names, cut short if need be. Of many, only some are named.
  const every = slot >= 30 ? 1 : Math.ceil((widest + 8) / slot);
  bars.labels.forEach((text, index) => {
    const at = area.top + area.height + 11;
    if (index % every === 0)
      label(pen, shortened(pen, text, every * slot - 4), [middle(index), at], { size: 11 });
  });
  clip(pen, area);
  const width = Math.min(slot * 0.8, 90 * bars.series.length) / bars.series.length;
  bars.series.forEach(({ values, colour }, place) => {
    values.forEach((value, index) => {
      const given = bars.colours.length ? bars.colours[index] : colour;
      pen.fillStyle = chosenColour(given, kindColour(place));
      const left = middle(index) + (place - bars.series.length / 2) * width;
      pen.fillRect(left, y(0), width, y(value) - y(0));
    });
  });
}

/** In the pen's present font. @param {Pen} pen @param {string} text @param {number} width */
export function shortened(pen, text, width) {
  let shown = text;
  for (let kept = Math.min(text.length, 200); kept > 1 && pen.measureText(shown).width > width; ) {
    shown = `${text.slice(0, --kept)}…`;
  }
  return shown;
}
