import { byId } from "../core/dom.js";
import { count, percent } from "../core/format.js";
import { historyChart } from "../core/history-chart.js";
import { openLab } from "../core/page.js";
import { mountPaths } from "./paths.js";
import { populationNames } from "./populations.js";
import { Theatre } from "./theatre.js";
import { KINDS } from "./trial.js";

/** @import { View } from "../core/types.js" */

const KIND_COLOURS = ["--reward", "--punishment", "--accent"];
const DASHES = [undefined, [4, 3], [1, 3], [8, 3], [8, 3, 1, 3]];

const lab = openLab({ explainStop });
const theatre = new Theatre(lab);
mountPaths(lab);

historyChart(lab, byId("accuracy"), {
  title: "Correct first doors, by starting room",
  yTitle: "correct",
  yRange: [0, 1],
  format: percent,
  series: (view) =>
    populationNames(view).flatMap((name, run) =>
      KINDS.map((kind, index) => ({
        run,
        metric: `population_${kind}`,
        label: index ? kind : `${name}: ${kind}`,
        colour: KIND_COLOURS[index],
        dash: DASHES[run],
      })),
    ),
});

historyChart(lab, byId("size"), {
  title: "Size of the directive network",
  yTitle: "units",
  series: (view) =>
    populationNames(view).map((label, run) => ({
      run,
      metric: "units",
      label,
      colour: "--ink",
      dash: DASHES[run],
    })),
});

addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, select, dialog");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (event.key === "t" && !typing && !modified) theatre.nextThought();
});

/** @type {import("../core/page.js").StopExplainer} */
function explainStop(run, index) {
  const name = populationNames(/** @type {View} */ (lab.view))[index];
  const reason =
    run.stopped === "target"
      ? "reached the target, 95% correct in every kind of room"
      : "stalled, with under one point gained in 1,000 generations";
  const goOn = async () => (await lab.change({ stop: "never" })) && lab.command("play");
  return {
    text: `${name}: ${reason}, at generation ${count(run.step)}.`,
    offers: [{ label: "Go on evolving", onClick: goOn }],
  };
}
