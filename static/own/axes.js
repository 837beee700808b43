/** The ranges, ticks and axis titles of a drawing. */

import { font } from "../core/appearance.js";
import { ink, label, line } from "../core/drawing.js";

/** @import { Pen } from "../core/drawing.js" */
/** @import { Area, Drawing, Range, Ranges, Titles } from "./types.js" */

const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });

/** @param {number} value */
export function tickText(value) {
  const size = Math.abs(value);
  const isExtreme = size >= 1e7 || (size > 0 && size < 1e-4);
  const text = isExtreme ? Number(size.toPrecision(3)).toExponential() : plain.format(size);
  return value < 0 ? `−${text}` : text;
}

/** A round distance that cuts a range into so many parts at most. @param {Range} range @param {number} parts */
function stride([low, high], parts) {
  const least = (high - low) / Math.max(parts, 1);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least * 0.999) ?? 10);
}

/** @param {Range} range @param {number} parts */
function ticks(range, parts) {
  const apart = stride(range, parts);
  const [first, last] = [Math.ceil(range[0] / apart - 1e-9), Math.floor(range[1] / apart + 1e-9)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * apart);
}

/** @param {Iterable<number>[]} arrays @returns {Range} */
function extent(arrays) {
  let [low, high] = [Infinity, -Infinity];
  for (const array of arrays) {
    for (const value of array) {
      if (!Number.isFinite(value)) continue;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  if (low > high) return [0, 1];
  return low < high ? [low, high] : [low, low + (Math.abs(low) || 1)];
}

/**
 * Round limits, which stay as they were while the values fill half of them, so as not to tremble.
 * @param {Iterable<number>[]} arrays @param {Range} [before] @returns {Range}
 */
function steadyExtent(arrays, before) {
  const [low, high] = extent(arrays);
  const fits = before && before[0] <= low && high <= before[1];
  if (fits && 2 * (high - low) >= before[1] - before[0]) return before;
  const apart = stride([low, high], 12);
  return [Math.floor(low / apart + 1e-9) * apart, Math.ceil(high / apart - 1e-9) * apart];
}

/** @param {Drawing[]} drawings One from each run. @param {Ranges} [before] @returns {Ranges} */
export function sharedRanges(drawings, before) {
  /** @param {"x" | "y"} axis @param {(Range | null)[]} given @param {Iterable<number>[]} values */
  const along = (axis, given, values) =>
    given[0] ? extent(given.map((each) => each ?? [])) : steadyExtent(values, before?.[axis]);
  const scales = drawings.map((d) => ("scale" in d && d.scale ? [d.scale.low, d.scale.high] : []));
  const [low, high] = extent(scales).map((limit) => Number(limit.toPrecision(3)));
  const points = drawings.filter((each) => each.kind === "points");
  const charts = drawings.filter((each) => "series" in each);
  const baseline = charts[0]?.kind === "bars" ? [0] : [];
  return {
    shades: low < high ? [low, high] : extent(scales),
    x: points.length
      ? along(
          "x",
          points.map((each) => each.xRange),
          points.map((each) => each.x),
        )
      : extent(charts.map((each) => (each.kind === "lines" ? each.x : []))),
    y: along(
      "y",
      [...points, ...charts].map((each) => each.yRange),
      [
        baseline,
        ...points.map((each) => each.y),
        ...charts.flatMap((c) => c.series.map((s) => s.values)),
      ],
    ),
  };
}

/** The room that is left beside the axis titles. @param {Titles} titles @param {Area} area @returns {Area} */
export function withinTitles({ xTitle, yTitle }, { left, top, width, height }) {
  const [beside, below] = [yTitle ? 18 : 0, xTitle ? 18 : 0];
  return { left: left + beside, top, width: width - beside, height: height - below };
}

/** @param {Pen} pen @param {Titles} titles @param {Area} area */
export function drawTitles(pen, { xTitle, yTitle }, area, beside = 0, below = 0) {
  const style = { size: 11, weight: 550 };
  label(pen, xTitle, [area.left + area.width / 2, area.top + area.height + below + 12], style);
  pen.save();
  pen.translate(area.left - beside - 12, area.top + area.height / 2);
  pen.rotate(-Math.PI / 2);
  label(pen, yTitle, [0, 0], style);
  pen.restore();
}

/** The largest area of these proportions, in the middle. @param {Area} area @param {number} across @param {number} down */
export function fitted(area, across, down) {
  const scale = Math.min(area.width / across, area.height / down);
  const [width, height] = [across * scale, down * scale];
  const [left, top] = [area.left + (area.width - width) / 2, area.top + (area.height - height) / 2];
  return { left, top, width, height };
}

/**
 * Draws the axes, and returns where values lie. Bars label the x axis themselves.
 * @param {Pen} pen @param {Drawing} drawing @param {Ranges} ranges @param {Area} room
 */
export function drawAxes(pen, drawing, ranges, room) {
  const outer = withinTitles(drawing, room);
  const yTicks = ticks(ranges.y, Math.max(outer.height / 48, 2));
  pen.font = font(11);
  const beside = 7 + Math.max(20, ...yTicks.map((tick) => pen.measureText(tickText(tick)).width));
  let area = {
    left: outer.left + beside,
    top: outer.top + 5,
    width: outer.width - beside - 8,
    height: outer.height - 23,
  };
  const [across, down] = [ranges.x[1] - ranges.x[0], ranges.y[1] - ranges.y[0]];
  // Points on like scales are taken for places, whose distances should not be stretched.
  const isMap =
    drawing.kind === "points" && !drawing.xTitle && Math.abs(Math.log2(across / down)) <= 1;
  if (isMap) area = fitted(area, across, down);
  const [right, bottom] = [area.left + area.width, area.top + area.height];
  const x = (/** @type {number} */ value) =>
    area.left + ((value - ranges.x[0]) / across) * area.width;
  const y = (/** @type {number} */ value) => bottom - ((value - ranges.y[0]) / down) * area.height;
  for (const tick of yTicks) {
    line(
      pen,
      [
        [area.left, y(tick)],
        [right, y(tick)],
      ],
      ink("grid"),
      1,
    );
    label(pen, tickText(tick), [area.left - 6, y(tick)], { size: 11, align: "right" });
  }
  for (const tick of drawing.kind === "bars" ? [] : ticks(ranges.x, Math.max(area.width / 64, 2))) {
    line(
      pen,
      [
        [x(tick), area.top],
        [x(tick), bottom],
      ],
      ink("grid"),
      1,
    );
    label(pen, tickText(tick), [x(tick), bottom + 11], { size: 11 });
  }
  drawTitles(pen, drawing, area, beside, 18);
  return { area, x, y };
}
