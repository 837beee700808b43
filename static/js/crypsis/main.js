import { byId } from "../core/dom.js";
import { figure } from "../core/format.js";
import { historyChart } from "../core/history-chart.js";
import { openLab } from "../core/page.js";
import { runName } from "../core/run-names.js";
import { mountBreeding } from "./breeding.js";
import { mountChronicle } from "./chronicle.js";
import { mountKeys, mountPredator, mountTime, mountTrial } from "./controls.js";
import { Focus } from "./focus.js";
import { mountInspector } from "./inspector.js";
import { mountLegend } from "./legend.js";
import { mountStage } from "./stage.js";

/** @import { View } from "../core/types.js" */

const RUN_STYLES = [
  { colour: "--accent" },
  { colour: "--edit", dash: [6, 3] },
  { colour: "--ink", dash: [2, 2] },
  { colour: "--danger", dash: [10, 3, 2, 3] },
  { colour: "--muted", dash: [1, 5] },
];

/** A line for each run. @param {View} view @param {string} metric @param {string} label */
const lines = (view, metric, label) =>
  view.runs.map((_, run) => ({
    run,
    metric,
    label: view.runs.length > 1 ? runName(view, run) : label,
    ...RUN_STYLES[run],
  }));

const lab = openLab({ explainStop: ({ stopped }) => ({ text: String(stopped) }) });
const focus = new Focus(lab);
mountStage(lab, focus);
mountLegend();
mountBreeding(lab, focus);
mountInspector(focus);
mountPredator(lab, focus);
mountTime(lab);
mountChronicle(focus);
mountTrial(lab, focus);
mountKeys(lab, focus);

historyChart(lab, byId("contrast-chart"), {
  title: "Contrast",
  yTitle: "with the ground",
  format: (value) => figure(Math.round(100 * value) / 100),
  series: (view) => lines(view, "contrast", "Mean"),
});

historyChart(lab, byId("fitness-chart"), {
  title: "Fitness",
  yTitle: "berries eaten",
  format: (value) => figure(Math.round(10 * value) / 10),
  series: (view) => [
    ...lines(view, "fitness", "Mean"),
    ...(view.runs.length > 1
      ? []
      : [{ run: 0, metric: "best_fitness", label: "Best", colour: "--muted", dash: [3, 2] }]),
  ],
});
