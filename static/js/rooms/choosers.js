/** The controls above the maze: which agent, of which generation, from which room. */

import { byId, element, setText } from "../core/dom.js";
import { count } from "../core/format.js";
import { notifyError } from "../core/notices.js";
import { populationNames } from "./populations.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { Reading } from "./reading.js" */

/** @param {Lab} lab @param {Reading} reading */
export function mountChoosers(lab, reading) {
  const [who, start] = [byId("agent", HTMLSelectElement), byId("start", HTMLSelectElement)];
  const generation = byId("generation", HTMLInputElement);
  const champion = who.options[0];

  function showAgent() {
    const { run, agent, surgery } = reading;
    who.value = String(run ?? "");
    generation.disabled = run === null;
    const pinned = run === null ? agent?.generation : reading.generation;
    if (!generation.matches(":focus")) generation.value = pinned == null ? "" : count(pinned);
    if (!agent) return;
    const facts = [
      `Best of generation ${count(agent.generation)}, seed ${agent.seed}`,
      `${agent.genes.length} units`,
      surgery.silenced.length && `${surgery.silenced.length} silenced`,
      surgery.cut && "links cut",
    ];
    setText(byId("origin"), facts.filter(Boolean).join(" · "));
  }

  lab.onSetup((view) => {
    const options = populationNames(view).map((name, run) =>
      element("option", { value: String(run) }, `Best agent: ${name.toLowerCase()}`),
    );
    who.replaceChildren(champion, ...options);
    showAgent();
  });
  reading.onPatient(showAgent);
  reading.onTrial((trial) => {
    start.value = trial.start;
    setText(byId("maze-number"), `Maze ${trial.maze}${trial.unseen ? ", unseen" : ""}`);
  });

  who.onchange = () => reading.choose(who.value ? Number(who.value) : null);
  start.onchange = () => reading.watch({ start: start.value });
  generation.onblur = showAgent;
  generation.onchange = () => {
    const text = generation.value.replace(/[,\s]|^now$/g, "");
    const [earliest, last] = [lab.view?.setup.earliest ?? 0, lab.view?.horizon ?? 0];
    if (!text) reading.choose(reading.run);
    else if (/^\d+$/.test(text) && earliest <= Number(text) && Number(text) <= last) {
      reading.choose(reading.run, Number(text));
    } else notifyError(`Choose a generation from ${count(earliest)} to ${count(last)}`);
  };
}
