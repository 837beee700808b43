/** The distribution of colour genes over the generations, against the colours of the ground. */

import { colour } from "../core/appearance.js";
import { byId } from "../core/dom.js";
import { words } from "../core/format.js";
import { Plot } from "../core/plot.js";
import { geneOf, shade } from "./palette.js";
import { KINDS } from "./types.js";

/** @import uPlot from "../vendor/uplot.js" */
/** @import { PageState } from "./page-state.js" */
/** @typedef {{generation: number, until: number, creatures: Uint16Array, cells: Uint16Array}} Row */

/** A bin that holds this share of the population is drawn in full strength. */
const FULL_SHARE = 0.2;

/** @param {Uint16Array} counts */
const total = (counts) => counts.reduce((sum, count) => sum + count, 0);

/** The middle of the fullest bin. @param {Uint16Array} bins */
const commonest = (bins) => (bins.indexOf(Math.max(...bins)) + 0.5) / bins.length;

/** @param {PageState} state */
export function mountChronicle(state) {
  const latest = byId("latest", HTMLInputElement);
  /** @type {Row[]} */
  let rows = [];
  const plot = new Plot(byId("colour-chart"), {
    title: "Colour genes",
    xTitle: "generation",
    yTitle: "colour, dark to light",
    yRange: [0, 1],
    format: (gene) => (Number.isNaN(gene) ? "–" : gene.toFixed(2)),
    decorate: (chart, scale) => drawRows(chart, scale, rows),
  });

  /** @param {import("./types.js").Colours} answer */
  function show({ generations, creatures, cells }) {
    const bins = creatures.length / generations.length;
    const stride = generations.length > 1 ? generations[1] - generations[0] : 1;
    rows = Array.from(generations, (generation, row) => ({
      generation,
      until: generation + stride,
      creatures: creatures.subarray(row * bins, (row + 1) * bins),
      cells: cells.subarray(row * KINDS.length, (row + 1) * KINDS.length),
    }));
    // The last row is repeated at its end, so that it is as wide as the others.
    const last = rows[rows.length - 1];
    const [x, points] = [
      [...generations, last.until],
      [...rows, last],
    ];
    const grounds = KINDS.map((name, kind) => ({
      label: words(name),
      colour: `--${name}`,
      x,
      y: points.map((row) => (row.cells[kind] ? geneOf(kind) : Number.NaN)),
    }));
    const y = points.map((row) => commonest(row.creatures));
    plot.show([
      { label: "Creatures (shaded), peak", colour: "transparent", x, y },
      ...grounds.filter((ground) => ground.y.some(Boolean)),
    ]);
    byId("colour-span").hidden = x[0] === 0 && stride === 1;
  }

  state.keepAnswered({
    query: "colours",
    question: ({ step }) => ({ request: { latest: state.choice.latest }, moment: step }),
    show,
    marks: [plot.node],
    restMs: 200,
  });
  latest.onchange = () => state.choose({ latest: latest.checked });
  state.onChoice(() => {
    latest.checked = state.choice.latest;
  });
}

/** @param {uPlot} chart @param {number} scale @param {Row[]} rows */
function drawRows(chart, scale, rows) {
  const { ctx: pen, bbox: box } = chart;
  const x = (/** @type {number} */ step) => Math.round(chart.valToPos(step, "x", true));
  const y = (/** @type {number} */ gene) => Math.round(chart.valToPos(gene, "y", true));
  pen.save();
  for (const { generation, until, creatures, cells } of rows) {
    const [left, width] = [x(generation), x(until) - x(generation)];
    /** @param {Uint16Array} counts @param {(share: number, bin: number) => [string, number]} look */
    const column = (counts, look) => {
      const all = total(counts);
      counts.forEach((count, bin) => {
        if (!count) return;
        [pen.fillStyle, pen.globalAlpha] = look(count / all, bin);
        const top = y((bin + 1) / counts.length);
        pen.fillRect(left, top, width, y(bin / counts.length) - top);
      });
    };
    column(cells, (share, kind) => [shade(geneOf(kind)), 0.36 * Math.min(1, 0.3 + 3 * share)]);
    column(creatures, (share) => [colour("--accent"), Math.min(1, (share / FULL_SHARE) ** 0.6)]);
  }
  pen.globalAlpha = 1;
  for (let row = 0; row < box.height; row++) {
    pen.fillStyle = shade(1 - row / box.height);
    pen.fillRect(box.left + box.width + 3 * scale, Math.round(box.top) + row, 9 * scale, 1);
  }
  pen.restore();
}
