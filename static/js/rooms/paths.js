/** The source's Fig. 85: how correct each door was, generation after generation. */

import { scaleColour } from "../core/appearance.js";
import { byId } from "../core/dom.js";
import { count, percent, words } from "../core/format.js";
import { Surface } from "../core/surface.js";
import { disc, fit, ink, label, line, paint, star } from "./drawing.js";
import { populationNames } from "./populations.js";
import { KINDS } from "./trial.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { View } from "../core/types.js" */
/** @import { Pen, Point } from "./drawing.js" */

const TRAIL = ["--trail-old", "--trail-middle", "--trail-new"];
const SHADES = 32;
const [WIDTH, LEFT, TOP, BOTTOM, SIDE, PITCH, INSET] = [436, 58, 22, 52, 118, 128, 8];
const REDRAW_INTERVAL_MS = 60;

/** @param {number} runs */
const heightFor = (runs) => TOP + runs * PITCH - (PITCH - SIDE) + BOTTOM;

/** @param {Lab} lab */
export function mountPaths(lab) {
  const canvas = byId("paths", HTMLCanvasElement);
  const surface = new Surface(canvas, "Paths of evolution", ({ context, width, height }) => {
    if (!lab.view) return;
    fit(context, [width, height], [WIDTH, heightFor(lab.view.runs.length)]);
    drawFigure(context, lab, lab.view);
    canvas.ariaLabel = describe(lab.view);
  });
  lab.onSetup((view) => {
    canvas.style.setProperty("--shape", String(WIDTH / heightFor(view.runs.length)));
  });
  let waiting = false;
  lab.onHistory(() => {
    if (waiting) return;
    waiting = true;
    setTimeout(() => {
      waiting = false;
      surface.invalidate();
    }, REDRAW_INTERVAL_MS);
  });
}

/** @param {View} view */
function describe(view) {
  const rows = populationNames(view).map((name, run) => {
    const { metrics } = view.runs[run];
    const rooms = KINDS.map((kind) => `${kind} room ${percent(metrics[`population_${kind}`])}`);
    return `${name}: ${rooms.join(", ")}`;
  });
  return `Paths of evolution. ${rows.join(". ")}`;
}

/** @param {Pen} pen @param {Lab} lab @param {View} view */
function drawFigure(pen, lab, view) {
  const heading = { colour: "ink", weight: 600 };
  const bottom = heightFor(view.runs.length) - BOTTOM;
  populationNames(view).forEach((name, run) => {
    const top = TOP + run * PITCH;
    const steps = lab.history(run, "step");
    const latest = Math.max(1, view.runs[run].step);
    const shades = steps.map((step) => Math.round(((SHADES - 1) * step) / latest));
    upright(pen, name, [7, top + SIDE / 2], { ...heading, size: name.length > 18 ? 8 : 12 });
    upright(pen, "left door, % correct", [23, top + SIDE / 2], { size: 10.5 });
    for (const share of [0, 0.5, 1]) {
      const y = place([0, top], 0, share)[1];
      label(pen, String(100 * share), [LEFT - 5, y], { size: 10, align: "right" });
    }
    KINDS.forEach((kind, column) => {
      const corner = /** @type {Point} */ ([LEFT + column * PITCH, top]);
      const [right, left] = ["right", "left"].map((door) => lab.history(run, `${kind}_${door}`));
      drawGround(pen, corner);
      drawTrail(
        pen,
        right.map((share, row) => place(corner, share, left[row])),
        shades,
      );
      const accuracy = percent(view.runs[run].metrics[`population_${kind}`]);
      label(pen, accuracy, [corner[0] + SIDE - 6, top + SIDE - 11], { ...heading, align: "right" });
    });
  });
  KINDS.forEach((kind, column) => {
    const left = LEFT + column * PITCH;
    label(pen, `${words(kind)} room`, [left + SIDE / 2, TOP - 10], heading);
    for (const share of [0, 0.5, 1]) {
      label(pen, String(100 * share), [place([left, 0], share, 0)[0], bottom + 9], { size: 10 });
    }
    label(pen, "right door, % correct", [left + SIDE / 2, bottom + 23], { size: 10.5 });
  });
  drawScale(pen, bottom + 43, view);
}

/** @param {Point} corner @param {number} right @param {number} left @returns {Point} */
function place([x, y], right, left) {
  const span = SIDE - 2 * INSET;
  return [x + INSET + span * right, y + INSET + span * (1 - left)];
}

/** @param {Pen} pen @param {Point} corner */
function drawGround(pen, corner) {
  pen.beginPath();
  pen.roundRect(...corner, SIDE, SIDE, 6);
  paint(pen, ink("maze-floor"));
  line(pen, [place(corner, 0, 0.5), place(corner, 1, 0.5)], ink("maze-wall"), 0.7);
  line(pen, [place(corner, 0.5, 0), place(corner, 0.5, 1)], ink("maze-wall"), 0.7);
  star(pen, place(corner, 1, 1), 8, ink("muted"));
}

/** One stroke for each run of segments of the same shade.
 * @param {Pen} pen @param {Point[]} points @param {number[]} shades */
function drawTrail(pen, points, shades) {
  if (!points.length) return;
  const shadeAt = (/** @type {number} */ row) => scaleColour(TRAIL, shades[row] / (SHADES - 1));
  let start = 0;
  for (let row = 1; row < points.length; row++) {
    if (shades[row + 1] === shades[row]) continue;
    line(pen, points.slice(start, row + 1), shadeAt(row), 1.3);
    start = row;
  }
  disc(pen, points[start], 4.6, ink("card"), ink("ink"), 1.2);
  disc(pen, points[start], 2.7, shadeAt(start));
}

/** Each row ends in green, at its own latest generation.
 * @param {Pen} pen @param {number} y @param {View} view */
function drawScale(pen, y, view) {
  const steps = [...new Set(view.runs.map((run) => run.step))];
  const latest = steps.length > 2 ? "each row’s latest" : steps.map(count).join(" / ");
  const [from, to] = [LEFT + 78, WIDTH - 104];
  const gradient = pen.createLinearGradient(from, 0, to, 0);
  for (const share of [0, 0.5, 1]) gradient.addColorStop(share, scaleColour(TRAIL, share));
  pen.fillStyle = gradient;
  pen.beginPath();
  pen.roundRect(from, y - 3, to - from, 6, 3);
  pen.fill();
  label(pen, "generation 0", [from - 7, y], { size: 11, align: "right" });
  label(pen, latest, [to + 7, y], { size: 11, align: "left" });
}

/** @param {Pen} pen @param {string} text @param {Point} at
 * @param {Parameters<typeof label>[3]} style */
function upright(pen, text, at, style) {
  pen.save();
  pen.translate(...at);
  pen.rotate(-Math.PI / 2);
  label(pen, text, [0, 0], style);
  pen.restore();
}
