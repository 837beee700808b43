/** The ready-made experiments. `templates/neurons/examples.html` lists them. */

import { byId, setText } from "../core/dom.js";
import { withPatterns } from "./editor.js";

/** @import { Values } from "../core/types.js" */
/** @import { PageState } from "./page-state.js" */

/**
 * @param {PageState} state
 * @param {import("./landscape.js").Landscape} landscape
 */
export function mountExamples(state, landscape) {
  const { lab } = state;
  const menu = byId("example", HTMLSelectElement);
  const examples = [...menu.options].filter((option) => option.value);
  /** An example has its own task's original patterns. Those edited for other tasks are kept. */
  const runsOf = (/** @type {HTMLOptionElement} */ option) =>
    /** @type {Values[]} */ (JSON.parse(option.dataset.runs ?? "")).map((settings) => {
      const run = { ...state.defaults, ...settings };
      return { ...run, own_patterns: withPatterns({ ...run, own_patterns: edited() }, null) };
    });
  const edited = () => state.run?.parameters.own_patterns ?? "";
  /** @type {HTMLOptionElement | null} */
  let arriving = null;

  async function start(/** @type {HTMLOptionElement} */ option) {
    const { seed, speed, paused } = option.dataset;
    arriving = option;
    lab.command("pause");
    lab.command("speed", { speed: Number(speed) });
    const started = lab.restart({ seed: Number(seed), runs: runsOf(option) });
    if (paused === undefined) lab.command("play");
    if (!(await started)) arriving = null;
  }
  menu.onchange = () => start(menu.selectedOptions[0]);
  byId("next-example").onclick = () =>
    start(examples[(examples.indexOf(menu.selectedOptions[0]) + 1) % examples.length]);

  let shown = "";
  state.onScene(({ settings }) => {
    const setup = lab.snapshot?.setup;
    if (!setup || settings === shown) return;
    shown = settings;
    const isOnShow = (/** @type {HTMLOptionElement} */ option) =>
      JSON.stringify(runsOf(option)) === JSON.stringify(setup.parameters);
    const example = examples.find(isOnShow);
    menu.value = example?.value ?? "";
    setText(byId("example-note"), example?.dataset.note ?? "");
    if (!example || example !== arriving) return;
    arriving = null;
    const { view, weights } = example.dataset;
    byId(`view-${view}`).click();
    if (weights) landscape.choose(JSON.parse(weights));
  });
}
