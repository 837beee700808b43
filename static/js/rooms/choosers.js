/** The controls above the maze: which agent, of which generation, from which room. */

import { byId, element, setText } from "../core/dom.js";
import { count } from "../core/format.js";
import { notifyError } from "../core/notices.js";
import { populationNames } from "./populations.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { Reading } from "./reading.js" */
/** @import { Agent } from "./types.js" */

/** @param {Lab} lab @param {Reading} reading */
export function mountChoosers(lab, reading) {
  const [who, start] = [byId("agent", HTMLSelectElement), byId("start", HTMLSelectElement)];
  const generation = byId("generation", HTMLInputElement);
  const champion = who.options[0];
  let typing = false;

  function showAgent() {
    const { run, agent, surgery } = reading;
    who.value = String(run ?? "");
    generation.disabled = run === null;
    const pinned = reading.generation;
    if (!typing) generation.value = pinned == null ? "" : count(pinned);
    byId("theatre").ariaBusy = String(reading.searching);
    if (reading.searching && reading.generation !== null) {
      setText(byId("origin"), `Going back to generation ${count(reading.generation)}…`);
    } else if (agent) setText(byId("origin"), describe(agent, surgery));
  }

  lab.onSetup((view) => {
    const options = populationNames(view).map((name, run) =>
      element("option", { value: String(run) }, `Best agent: ${name.toLowerCase()}`),
    );
    who.replaceChildren(champion, ...options);
    showAgent();
  });
  reading.onChoice(showAgent);
  reading.onTrial((trial) => {
    start.value = trial.start;
    setText(byId("maze-number"), `Maze ${trial.maze}${trial.unseen ? ", unseen" : ""}`);
  });

  who.onchange = () => reading.choose(who.value ? Number(who.value) : null);
  start.onchange = () => reading.watch({ start: start.value });
  generation.oninput = () => {
    typing = true;
  };
  generation.onblur = () => {
    typing = false;
    showAgent();
  };
  generation.onchange = () => {
    typing = false;
    const text = generation.value.replace(/[,\s]|^now$/gi, "");
    const [earliest, last] = [lab.view?.setup.earliest ?? 0, lab.view?.horizon ?? 0];
    if (!text) reading.choose(reading.run);
    else if (/^\d+$/.test(text) && earliest <= Number(text) && Number(text) <= last) {
      reading.choose(reading.run, Number(text));
    } else notifyError(`Choose a generation from ${count(earliest)} to ${count(last)}`);
  };
}

/** @param {Agent} agent @param {Reading["surgery"]} surgery */
function describe(agent, { cut, silenced }) {
  const facts = [
    `Best of generation ${count(agent.generation)}, seed ${agent.seed}`,
    `${agent.genes.length} units`,
    silenced.length && `${silenced.length} silenced`,
    cut && "links cut",
  ];
  return facts.filter(Boolean).join(" · ");
}
