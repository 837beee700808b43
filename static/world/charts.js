/** The panel's charts. Some have a line for each run; the others give the details of one. */

import { byId, element } from "../core/dom.js";
import { percent, signed } from "../core/format.js";
import { historyChart } from "../core/history-chart.js";
import { CAUSES } from "./deaths.js";
import { runColour, runLabel } from "./modes.js";
import { viewPart } from "./types.js";

/** @import { Series } from "../core/history-chart.js" */
/** @import { Lab, Snapshot } from "./types.js" */
/** @typedef {(name: string) => number[]} Columns */
/** @typedef {Omit<Series, "run">} Detail */

/** For runs that share a mode, and so a colour. */
const DASHES = [undefined, [6, 3], [2, 2], [10, 3, 2, 3], [1, 5]];
const DASHED = [3, 2];
const LEAST_DEATHS = 50;
const SHARES = { yRange: /** @type {[number, number]} */ ([0, 1]), format: percent };

/** @param {Snapshot} snapshot @param {Series["metric"]} metric @returns {Series[]} */
function eachRun(snapshot, metric) {
  const colours = snapshot.runs.map((_, run) => runColour(snapshot, run));
  return colours.map((colour, run) => {
    const dash = DASHES[colours.slice(0, run).filter((other) => other === colour).length];
    return { run, metric, colour, dash, label: runLabel(snapshot, run) };
  });
}

/** @param {Columns} column */
const deaths = (column, causes = Object.keys(CAUSES)) =>
  causes
    .map((cause) => column(`deaths_${cause}`))
    .reduce((sum, one) => sum.map((dead, row) => dead + one[row]));

/**
 * A running total for each recent death, so that a disturbance shows however long the run has been.
 * @param {Columns} column @param {number[]} total
 */
function perRecentDeath(column, total) {
  const dead = deaths(column);
  const recent = Math.max(LEAST_DEATHS, (dead.at(-1) ?? 0) / 50);
  let first = 0;
  return dead.map((now, row) => {
    while (now - dead[first + 1] >= recent) first++;
    return (total[row] - total[first]) / (now - dead[first]);
  });
}

/** @param {Columns} column */
function lifeSpan(column) {
  const dead = deaths(column);
  const lived = column("life_span").map((mean, row) => mean * dead[row] || 0);
  return perRecentDeath(column, lived);
}

/** The mean of the two probes. @param {Columns} column */
function inbornSkill(column) {
  const flight = column("newborn_flight");
  return column("newborn_approach").map((approach, row) => (approach + flight[row]) / 2);
}

/** @type {(causes: string[], label: string, colour: string, dash?: number[]) => Detail} */
const cause = (causes, label, colour, dash) => ({
  metric: (column) => perRecentDeath(column, deaths(column, causes)),
  ...{ label, colour, dash },
});

/** @param {string} skill @param {string} colour @returns {Detail[]} */
const byAge = (skill, colour) => [
  { metric: `adult_${skill}`, label: "Adults", colour },
  { metric: `newborn_${skill}`, label: "Newborns", colour: "--ink" },
  level(0.25, "Chance"),
];

/**
 * Adults' lead over newborns, in points. It is a mean over the last tenth of the samples so far,
 * since the adults of one tick are few.
 * @type {(skill: string, label: string, colour: string, dash?: number[]) => Detail}
 */
const lead = (skill, label, colour, dash) => ({
  metric(column) {
    const newborns = column(`newborn_${skill}`);
    const leads = column(`adult_${skill}`).map((adults, row) => 100 * (adults - newborns[row]));
    const [sums, counts] = [[0], [0]];
    return leads.map((points, row) => {
      sums.push(sums[row] + (points || 0));
      counts.push(counts[row] + Number(Number.isFinite(points)));
      const first = Math.max(0, row - Math.floor(leads.length / 10));
      return (sums[row + 1] - sums[first]) / (counts[row + 1] - counts[first]);
    });
  },
  ...{ label, colour, dash },
});

/** @param {number} value @param {string} label @returns {Detail} */
function level(value, label) {
  const metric = (/** @type {Columns} */ column) => column("step").map(() => value);
  return { metric, label, colour: "--muted", dash: [1, 3] };
}

/** @type {(genes: string, label: string, colour: string, dash?: number[]) => Detail} */
const againstNeutral = (genes, label, colour, dash) => ({
  metric(column) {
    const neutral = column("flips_neutral");
    // Under one mutation a gene, the ratio is mostly noise.
    return column(`flips_${genes}`).map((n, row) => (neutral[row] < 1 ? NaN : n / neutral[row]));
  },
  ...{ label, colour, dash },
});

/** @param {Lab} lab */
export function mountCharts(lab) {
  const focus = byId("focus", HTMLSelectElement);

  /** @type {(id: string, options: Omit<Parameters<typeof historyChart>[2], "series">, lines: Detail[]) => void} */
  function details(id, options, lines) {
    function series(/** @type {Snapshot} */ snapshot) {
      const run = focus.selectedIndex;
      // The chooser may be scrolled away, and an exported chart has none.
      const whose = snapshot.runs.length > 1 ? `${runLabel(snapshot, run)}: ` : "";
      return lines.map((line, i) => ({ ...line, run, label: (i ? "" : whose) + line.label }));
    }
    focus.addEventListener("change", historyChart(lab, byId(id), { ...options, series }));
  }

  lab.onSetup((snapshot) => {
    const kept = Math.max(0, Math.min(focus.selectedIndex, snapshot.runs.length - 1));
    focus.replaceChildren(
      ...snapshot.runs.map((_, run) => element("option", {}, runLabel(snapshot, run))),
    );
    focus.selectedIndex = kept;
  });
  viewPart("details", {
    read: () => Math.max(0, focus.selectedIndex),
    apply(run) {
      focus.selectedIndex = Math.min(run, focus.length - 1);
      focus.dispatchEvent(new Event("change"));
    },
  });

  historyChart(lab, byId("population-chart"), {
    title: "Population",
    yTitle: "alive",
    series: (snapshot) =>
      snapshot.runs.length > 1
        ? eachRun(snapshot, "agents")
        : [
            { run: 0, metric: "agents", label: "Agents", colour: runColour(snapshot, 0) },
            { run: 0, metric: "predators", label: "Predators", colour: "--predator", dash: DASHED },
          ],
  });
  for (const [id, title, yTitle, metric, format] of /** @type {const} */ ([
    ["grass-chart", "Grass", "tufts", "grass"],
    ["life-span-chart", "Life span", "ticks", lifeSpan],
    ["inborn-chart", "Newborns eat and flee", "of moves", inbornSkill, percent],
    ["diversity-chart", "Genetic diversity", "unlike bits", "diversity", percent],
  ])) {
    historyChart(lab, byId(id), {
      title,
      yTitle,
      format,
      series: (snapshot) => eachRun(snapshot, metric),
    });
  }

  details("deaths-chart", { title: "Causes of death", yTitle: "share", ...SHARES }, [
    cause(["hunger"], "Hunger", "--hunger"),
    cause(["predator"], "Predators", "--predator", DASHED),
    cause(["poison"], "Poison", "--poison", [6, 3]),
    cause(["fight", "stone", "tree", "eraser"], "Other", "--muted"),
  ]);
  const moves = { yTitle: "of moves", ...SHARES };
  details("approach-chart", { title: "Going for grass", ...moves }, byAge("approach", "--grass"));
  details("flight-chart", { title: "Fleeing predators", ...moves }, byAge("flight", "--predator"));
  details("heading-chart", { title: "Keeping a heading", ...moves }, byAge("heading", "--hunger"));
  const points = {
    yTitle: "adults’ lead, points",
    format: (/** @type {number} */ n) => signed(n, 1),
  };
  details("taught-chart", { title: "What learning has taught", ...points }, [
    lead("approach", "Going for grass", "--grass"),
    lead("flight", "Fleeing", "--predator", DASHED),
    lead("heading", "Keeping a heading", "--hunger", [6, 3]),
    level(0, "Nothing"),
  ]);
  details("values-chart", { title: "What they value", yTitle: "weight", yRange: [-1.2, 1.2] }, [
    { metric: "value_grass", label: "Grass", colour: "--grass" },
    { metric: "value_predator", label: "Predators", colour: "--predator", dash: DASHED },
  ]);
  details(
    "conservation-chart",
    { title: "How fast genes change", yTitle: "of neutral rate", format: percent },
    [
      againstNeutral("grass_action", "Acting on grass", "--grass"),
      againstNeutral("grass_value", "Valuing grass", "--grass", DASHED),
      againstNeutral("predator_action", "Acting on predators", "--predator"),
      againstNeutral("predator_value", "Valuing predators", "--predator", DASHED),
      level(1, "Neutral"),
    ],
  );
}
