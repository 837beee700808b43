import { byId } from "../core/dom.js";
import { compact, percent } from "../core/format.js";
import { historyChart } from "../core/history-chart.js";
import { onKeys } from "../core/keys.js";
import { openLab } from "../core/page.js";
import { mountAnswers } from "./answers.js";
import { mountControls } from "./controls.js";
import { Decision } from "./decision.js";
import { Diagram } from "./diagram.js";
import { Editor } from "./editor.js";
import { mountExamples } from "./examples.js";
import { mountImporting } from "./importing.js";
import { Landscape } from "./landscape.js";
import { runTitles } from "./naming.js";
import { mountPad } from "./pad.js";
import { PageState } from "./page-state.js";
import { PatternTable } from "./patterns.js";
import { amountScale, mountScores } from "./scores.js";
import { mountSelection } from "./selection.js";
import { mountSpace } from "./space.js";
import { explainStop } from "./stops.js";
import { mountViews } from "./views.js";
import { Worksheet } from "./worksheet.js";

/** @import { Lab, Snapshot } from "./types.js" */

const RUN_COLOURS = [
  "--accent",
  "--mode-learning",
  "--mode-evolution",
  "--mode-neither",
  "--mode-random",
];

/** @type {Lab} */
const lab = openLab({ explainStop: (run, index) => explainStop(state, run, index) });
/** @type {PageState} */
const state = new PageState(lab);
mountSelection(state);
mountViews(state);
mountControls(state);
mountPad(state);
mountSpace(state);
mountAnswers(state);
for (const Part of [PatternTable, Editor, Diagram, Decision, Worksheet]) new Part(state);
mountExamples(state, new Landscape(state));
mountImporting(state);
mountScores(state);

const redrawAmount = historyChart(lab, byId("amount-chart"), {
  title: "Typical miss",
  yTitle: "own units",
  format: compact,
  series: (snapshot) =>
    seriesOf("error")(snapshot).map(({ metric, ...line }) => {
      const scale = amountScale(state.scene, snapshot.runs[line.run]);
      return { ...line, metric: (column) => column(metric).map((e) => scale * Math.sqrt(e)) };
    }),
});
state.onScene((scene, reshaped) => {
  if (!reshaped) return;
  byId("accuracy-chart").hidden = Number.isNaN(scene.run.metrics.accuracy);
  byId("amount-chart").hidden = Number.isNaN(amountScale(scene, scene.run));
  redrawAmount();
});
historyChart(lab, byId("error-chart"), {
  title: "Error",
  yTitle: "mean square",
  format: compact,
  series: seriesOf("error"),
});
historyChart(lab, byId("accuracy-chart"), {
  title: "Patterns answered rightly",
  yTitle: "right",
  yRange: [0, 1.02],
  format: percent,
  series: seriesOf("accuracy"),
});

onKeys({ p: () => byId("one-pattern").click() });

/** A line for each run, and a dotted one for its test patterns. @param {string} metric */
function seriesOf(metric) {
  return (/** @type {Snapshot} */ { runs }) =>
    runTitles(lab.snapshot).flatMap((name, run) => {
      const { trainer } = runs[run].parameters;
      const byTrainer =
        runs.length === 2 && runs[0].parameters.trainer !== runs[1].parameters.trainer;
      const colour = RUN_COLOURS[byTrainer ? 1 + Number(trainer === "evolution") : run];
      const lines = [
        { run, metric, label: runs.length > 1 ? name : "training", colour },
        { run, metric: `test_${metric}`, label: "test", colour, dash: [3, 3] },
      ];
      return Number.isNaN(runs[run].metrics.test_error) ? lines.slice(0, 1) : lines;
    });
}
