/** A live chart of metrics, with the edits marked and any rewound future veiled. */

import { colour } from "./appearance.js";
import { Plot } from "./plot.js";

/** @import uPlot from "../vendor/uplot.js" */
/** @import { Lab } from "./lab.js" */
/** @import { LineStyle, PlotOptions } from "./plot.js" */
/** @import { Snapshot } from "./types.js" */
/**
 * @typedef {LineStyle & {run: number, metric: string | ((column: (name: string) => number[]) => number[])}} Series
 *   `metric` is a name, or a function that derives the values from other columns.
 */

const REDRAW_INTERVAL_MS = 100;

/**
 * @param {Lab} lab
 * @param {HTMLElement} container
 * @param {Omit<PlotOptions, "xTitle" | "decorate"> & {series: (snapshot: Snapshot) => Series[], lag?: number}} options
 *   `lag` is for metrics that are recorded that many steps after the step that they describe.
 * @returns {() => void} Redraws it, for when `series` would give something else.
 */
export function historyChart(lab, container, { lag = 0, ...options }) {
  const plot = new Plot(container, {
    ...options,
    xTitle: lab.model.stepName,
    decorate: (chart, scale) => lab.snapshot && markTime(chart, scale, lab.snapshot, lag),
  });
  let [waiting, visible] = [false, true];

  function draw() {
    waiting = false;
    const snapshot = lab.snapshot;
    if (!snapshot) return;
    const column = (/** @type {number} */ run) => (/** @type {string} */ name) => {
      const values = lab.history(run, name, { withFuture: true });
      if (!lag) return values;
      const steps = lab.history(run, "step", { withFuture: true }).map((step) => step - lag);
      return (name === "step" ? steps : values).filter((_, row) => steps[row] >= 0);
    };
    const steps = snapshot.runs.map((_, run) => column(run)("step"));
    const lines = options.series(snapshot).map(({ run, metric, ...style }) => ({
      ...style,
      x: steps[run],
      y: typeof metric === "string" ? column(run)(metric) : metric(column(run)),
    }));
    plot.show(lines, snapshot.step - lag);
  }

  function redrawSoon() {
    // A chart that is out of sight only needs to be right for Export.
    if (!waiting) setTimeout(draw, visible ? REDRAW_INTERVAL_MS : 10 * REDRAW_INTERVAL_MS);
    waiting = true;
  }
  new IntersectionObserver(([{ isIntersecting }]) => {
    visible = isIntersecting;
    if (visible) draw();
  }).observe(plot.node);
  lab.onHistory(redrawSoon);
  return draw;
}

/**
 * @param {uPlot} chart
 * @param {number} scale
 * @param {Snapshot} snapshot
 * @param {number} lag
 */
function markTime(chart, scale, snapshot, lag) {
  const { ctx: context, bbox: box } = chart;
  const x = (/** @type {number} */ step) => chart.valToPos(step, "x", true);
  context.save();
  if (snapshot.step < snapshot.horizon) {
    Object.assign(context, { globalAlpha: 0.7, fillStyle: colour("--card") });
    context.fillRect(
      x(snapshot.step - lag),
      box.top - scale,
      chart.ctx.canvas.width,
      box.height + 2 * scale,
    );
  }
  const ink = colour("--edit");
  Object.assign(context, { globalAlpha: 1, strokeStyle: ink, fillStyle: ink, lineWidth: scale });
  context.setLineDash([2 * scale, 3 * scale]);
  for (const { step } of snapshot.setup.edits) {
    const [half, at] = [3.5 * scale, Math.round(x(step))];
    context.stroke(new Path2D(`M${at} ${box.top}v${box.height}`));
    context.fill(new Path2D(`M${at} ${box.top}l${-half} ${-1.6 * half}h${2 * half}z`));
  }
  context.restore();
}
