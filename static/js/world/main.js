import { byId } from "../core/dom.js";
import { count, percent } from "../core/format.js";
import { historyChart } from "../core/history-chart.js";
import { openLab } from "../core/page.js";
import { mountLegend } from "./legend.js";
import { mountSwitches, runColour, runLabel } from "./modes.js";
import { mountStage } from "./stage.js";

/** @import { RunView, View } from "../core/types.js" */

const CAUSES = {
  deaths_hunger: "hunger",
  deaths_predator: "predators",
  deaths_fight: "fights",
  deaths_stone: "walking into stones",
  deaths_tree: "falling trees",
};
/** For runs that share a mode, and so a colour. */
const DASHES = [undefined, [6, 3], [2, 2], [10, 3, 2, 3], [1, 5]];

/** @param {RunView} run @param {number} index */
function explainStop({ step, metrics }, index) {
  const causes = Object.entries(CAUSES).map(([name, cause]) => ({ cause, dead: metrics[name] }));
  const main = causes.reduce((most, other) => (other.dead > most.dead ? other : most));
  const share = percent(main.dead / causes.reduce((sum, { dead }) => sum + dead, 0));
  const which = lab.view && lab.view.runs.length > 1 ? `${runLabel(lab.view, index)}: e` : "E";
  return {
    text: `${which}xtinct at tick ${count(step)}. The main cause of death was ${main.cause} (${share}).`,
  };
}

/** One metric, with a line for each run. @param {View} view @param {string} metric */
function compared(view, metric) {
  const colours = view.runs.map((_, run) => runColour(view, run));
  return colours.map((colour, run) => {
    const dash = DASHES[colours.slice(0, run).filter((other) => other === colour).length];
    return { run, metric, colour, dash, label: runLabel(view, run) };
  });
}

/** @param {string[]} causes @returns {(column: (name: string) => number[]) => number[]} */
const shareOfDeaths = (causes) => (column) => {
  /** @param {string[]} names */
  const total = (names) => names.map(column).reduce((sum, one) => sum.map((n, i) => n + one[i]));
  const all = total(Object.keys(CAUSES));
  return total(causes).map((dead, row) => dead / all[row]);
};

const lab = openLab({ explainStop });
mountStage(lab);
mountSwitches(lab);
mountLegend();

historyChart(lab, byId("population-chart"), {
  title: "Population",
  yTitle: "alive",
  series: (view) =>
    view.runs.length > 1
      ? compared(view, "agents")
      : [
          { run: 0, metric: "agents", label: "Agents", colour: runColour(view, 0) },
          { run: 0, metric: "predators", label: "Predators", colour: "--predator", dash: [3, 2] },
        ],
});

historyChart(lab, byId("grass-chart"), {
  title: "Grass",
  yTitle: "tufts",
  series: (view) =>
    view.runs.length > 1
      ? compared(view, "grass")
      : [{ run: 0, metric: "grass", label: "Grass", colour: "--grass" }],
});

historyChart(lab, byId("deaths-chart"), {
  title: "Causes of death so far",
  yTitle: "share",
  yRange: [0, 1],
  format: percent,
  series: () =>
    [
      { causes: ["deaths_hunger"], label: "Hunger", colour: "--hunger" },
      { causes: ["deaths_predator"], label: "Predators", colour: "--predator", dash: [3, 2] },
      { causes: Object.keys(CAUSES).slice(2), label: "Other", colour: "--muted" },
    ].map(({ causes, ...style }) => ({ run: 0, metric: shareOfDeaths(causes), ...style })),
});
lab.onSetup((view) => {
  byId("deaths-chart").hidden = view.runs.length > 1;
});
