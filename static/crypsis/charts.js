/** Contrast and fitness, each at the generation that lived it. */

import { byId } from "../core/dom.js";
import { figure } from "../core/format.js";
import { historyChart } from "../core/history-chart.js";
import { runName } from "../core/run-names.js";

/** @import { Lab, Snapshot } from "./types.js" */

/** The figures of a life are recorded when the next generation hatches. */
const LAG = 1;
const RUN_STYLES = [
  { colour: "--accent" },
  { colour: "--edit", dash: [6, 3] },
  { colour: "--ink", dash: [2, 2] },
  { colour: "--danger", dash: [10, 3, 2, 3] },
  { colour: "--muted", dash: [1, 5] },
];

/** A line for each run. @param {Snapshot} snapshot @param {string} metric @param {string} label */
const lines = (snapshot, metric, label) =>
  snapshot.runs.map((_, run) => ({
    run,
    metric,
    label: snapshot.runs.length > 1 ? runName(snapshot, run) : label,
    ...RUN_STYLES[run],
  }));

/** @param {Lab} lab */
export function mountCharts(lab) {
  historyChart(lab, byId("contrast-chart"), {
    title: "Contrast",
    yTitle: "with the ground",
    format: (value) => figure(Math.round(100 * value) / 100),
    lag: LAG,
    series: (snapshot) => lines(snapshot, "contrast", "Mean"),
  });

  historyChart(lab, byId("fitness-chart"), {
    title: "Fitness",
    yTitle: "berries eaten",
    format: (value) => figure(Math.round(10 * value) / 10),
    lag: LAG,
    series: (snapshot) => [
      ...lines(snapshot, "fitness", "Mean"),
      ...(snapshot.runs.length > 1
        ? []
        : [{ run: 0, metric: "best_fitness", label: "Best", colour: "--muted", dash: [3, 2] }]),
    ],
  });
}
