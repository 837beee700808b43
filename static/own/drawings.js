/** Lays out what `draw()` returned: a card for each drawing of each run. */

import { font } from "../core/appearance.js";
import { element } from "../core/dom.js";
import { label } from "../core/drawing.js";
import { words } from "../core/format.js";
import { runName } from "../core/run-names.js";
import { Surface } from "../core/surface.js";
import { sharedRanges } from "./axes.js";
import { paint, shortened } from "./painters.js";
import { drawKey, unknownColour } from "./shades.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { Sheet } from "../core/surface.js" */
/** @import { Drawing, Ranges } from "./types.js" */
/** @typedef {{drawing: Drawing, ranges: Ranges, run: string}} Shown */

const MARGIN = 12;

/** @param {Lab} lab @param {HTMLElement} container */
export function mountDrawings(lab, container) {
  /** @type {Shown[]} */
  let shown = [];
  /** @type {Ranges[]} */
  let ranges = [];
  /** Kept for good, since a surface cannot be taken apart. @type {Surface[]} */
  const surfaces = [];

  /** @param {number} index */
  function newSurface(index) {
    const canvas = element("canvas", { role: "img" });
    container.append(canvas);
    const name = index ? `Drawing ${index + 1}` : "Drawing";
    return new Surface(canvas, name, (sheet) => shown[index] && drawCard(sheet, shown[index]));
  }

  lab.onFrame((snapshot) => {
    /** @type {Drawing[][]} */
    const drawn = snapshot.runs.map((run) => run.frame.drawings ?? []);
    const most = Math.max(...drawn.map((each) => each.length));
    const rows = Array.from({ length: most }, (_, row) => drawn.flatMap((each) => each[row] ?? []));
    ranges = rows.map((row, index) => sharedRanges(row, ranges[index]));
    shown = ranges.flatMap((shared, row) =>
      drawn.flatMap((drawings, index) => {
        const run = drawn.length > 1 ? runName(snapshot, index) : "";
        return drawings[row] ? { drawing: drawings[row], ranges: shared, run } : [];
      }),
    );
    while (surfaces.length < shown.length) surfaces.push(newSurface(surfaces.length));
    surfaces.forEach((surface, index) => {
      const { drawing, run } = shown[index] ?? {};
      surface.canvas.hidden = !drawing;
      if (!drawing) return;
      surface.canvas.ariaLabel = `${drawing.title || words(drawing.kind)} ${run}`.trim();
      surface.invalidate();
    });
    container.hidden = !shown.length;
    container.dataset.count = String(shown.length);
    const columns = drawn.length > 1 ? drawn.length : most === 4 ? 2 : Math.min(most, 3);
    container.style.setProperty("--columns", String(columns));
  });
}

/** Titles and key are on the canvas too, so that an exported picture has them.
 * @param {Sheet} sheet @param {Shown} shown */
function drawCard({ context: pen, width, height }, { drawing, ranges, run }) {
  const inner = width - 2 * MARGIN;
  const unknown = unknownColour(drawing);
  const note = unknown ? `“${unknown}” is not a colour` : drawing.note;
  const headings = [run, drawing.title, note].filter(Boolean);
  headings.forEach((text, row) => {
    const isFirst = row === 0 && text !== note;
    const style = isFirst ? { colour: "ink", size: 14, weight: 600 } : { size: 12, weight: 450 };
    pen.font = font(style.size, style.weight);
    label(pen, shortened(pen, text, inner), [MARGIN, MARGIN + 9 + 17 * row], {
      ...style,
      align: "left",
    });
  });
  const top = MARGIN + (headings.length && 17 * headings.length + 8);
  const key = drawKey(pen, drawing, ranges.shades, width / 2, height - MARGIN + 4, inner);
  const room = {
    left: MARGIN,
    top,
    width: inner,
    height: height - MARGIN - top - Math.max(key - 4, 0),
  };
  if (room.height > 24) paint(pen, drawing, ranges, room);
}
