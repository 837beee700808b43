/** The controls that show and change the choice: which tab, agent, generation and starting room. */

import { byId, chosen, element, setText } from "../core/dom.js";
import { count, percent } from "../core/format.js";
import { notifyError } from "../core/notices.js";
import { mountTabs, onTab, openTab } from "../core/tabs.js";
import { readNumber } from "../core/typed-numbers.js";
import { textBox } from "../core/typing.js";
import { populationNames } from "./populations.js";
import { MAZES } from "./types.js";

/** @import { PageState } from "./page-state.js" */
/** @import { Lab, Setting } from "./types.js" */

/** @param {Lab} lab @param {PageState} state */
export function mountChoosers(lab, state) {
  const [who, start] = [byId("agent", HTMLSelectElement), byId("start", HTMLSelectElement)];
  const box = byId("generation", HTMLInputElement);
  const champion = who.options[0];

  // An empty box stands for "now", which a box for numbers alone would refuse.
  const showGeneration = textBox(box, (text) => {
    if (/^\s*(now)?\s*$/i.test(text)) return state.chooseAgent(state.choice.run);
    const [low, high] = [lab.snapshot?.setup.earliest, lab.snapshot?.horizon];
    const read = readNumber(text, { whole: true, low, high });
    if (read.problem === undefined) state.chooseAgent(state.choice.run, read.value);
    else notifyError(`The generation ${read.problem}`);
  });

  function offerPopulations() {
    const names = lab.snapshot ? populationNames(lab.snapshot) : [];
    const options = names.map((name, run) =>
      element("option", { value: String(run) }, `Best agent: ${name.toLowerCase()}`),
    );
    // Replacing them would close the list under the visitor's hand.
    const text = [champion, ...options].map((option) => option.text).join();
    const shown = [...who.options].map((option) => option.text).join();
    if (text !== shown) who.replaceChildren(champion, ...options);
  }

  state.onChoice(() => {
    const { tab, run, generation, maze } = state.choice;
    if (chosen("tab") !== tab) openTab(tab);
    offerPopulations();
    if (who.value !== String(run ?? "")) who.value = String(run ?? "");
    if (start.value !== state.choice.start) start.value = state.choice.start;
    box.disabled = run === null;
    showGeneration(generation === null ? "" : count(generation));
    setText(byId("maze-number"), `Maze ${maze}${maze > MAZES / 2 ? ", unseen" : ""}`);
    setText(byId("origin"), origin(state));
  });

  mountTabs();
  onTab((tab) => state.choose({ tab }));
  who.onchange = () => state.chooseAgent(who.value ? Number(who.value) : null);
  start.onchange = () => state.choose({ start: /** @type {Setting["start"]} */ (start.value) });
}

/** @param {PageState} state */
function origin({ agent, choice, surgery: { cut, weakened, silenced } }) {
  if (!agent) {
    return choice.generation === null
      ? "Finding the best agent…"
      : `Going to generation ${count(choice.generation)}…`;
  }
  const best = choice.run === null ? "From an earlier run: best" : "Best";
  const facts = [
    `${best} of generation ${count(agent.generation)}, seed ${agent.seed}`,
    `${agent.genes.length} units`,
    silenced.length && `${silenced.length} silenced`,
    cut ? "links cut" : weakened && `links ${percent(weakened)} weaker`,
  ];
  return facts.filter(Boolean).join(" · ");
}
