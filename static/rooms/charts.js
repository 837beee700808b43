/** Accuracy, fitness and network size over the generations. */

import { byId } from "../core/dom.js";
import { percent } from "../core/format.js";
import { historyChart } from "../core/history-chart.js";
import { populationNames } from "./populations.js";
import { KINDS } from "./types.js";

/** @import { Lab, Snapshot } from "./types.js" */

export const KIND_COLOURS = ["--reward", "--punishment", "--accent"];
const DASHES = [undefined, [4, 3], [1, 3], [8, 3], [8, 3, 1, 3]];

/** @param {Lab} lab */
export function mountCharts(lab) {
  historyChart(lab, byId("accuracy"), {
    title: "Correct first doors, by starting room",
    yTitle: "correct",
    yRange: [0, 1],
    format: percent,
    series: perPopulation(
      KINDS.map((kind, index) => [`population_${kind}`, kind, KIND_COLOURS[index]]),
    ),
  });
  historyChart(lab, byId("fitness"), {
    title: "Fitness",
    yTitle: "points",
    series: meanAndBest("fitness"),
  });
  historyChart(lab, byId("size"), {
    title: "Size of the directive network",
    yTitle: "units",
    series: meanAndBest("units"),
  });
}

/** @param {string} metric */
function meanAndBest(metric) {
  return perPopulation([
    [metric, "mean", "--ink"],
    [`best_${metric}`, "best agent", "--best"],
  ]);
}

/** @param {string[][]} lines A metric, a label and a colour for each. */
function perPopulation(lines) {
  return (/** @type {Snapshot} */ snapshot) =>
    populationNames(snapshot).flatMap((name, run) =>
      lines.map(([metric, label, colour], index) => ({
        run,
        metric,
        label: index ? label : `${name}: ${label}`,
        colour,
        dash: DASHES[run],
      })),
    );
}
