/** The grounds, side by side if runs are compared, and the bar above them. */

import { byId, element, inputsNamed, setText } from "../core/dom.js";
import { runNames } from "../core/run-names.js";
import { Field } from "./field.js";
import { PointerTool } from "./pointer-tool.js";

/** @import { PageState } from "./page-state.js" */
/** @import { Lab } from "./types.js" */

/** @type {Record<string, string>} */
const HINTS = {
  inspect: "Click a creature to see its senses, network and genome.",
  paint: "",
  catch: "Click the creatures that you can see. Step ends the generation.",
};

/** @param {Lab} lab @param {PageState} state */
export function mountStage(lab, state) {
  const reveal = byId("reveal", HTMLInputElement);
  const runChoice = byId("run-choice", HTMLSelectElement);
  /** @type {Field[]} */
  const fields = [];

  /** @param {number} run */
  function newField(run) {
    const field = new Field(run ? `Ground ${run + 1}` : "Ground", () => ({
      revealed: state.choice.reveal,
      chosen: state.choice.run === run ? state.choice.creature : null,
      cursor: pointer.cursor,
      stroke: pointer.stroke,
    }));
    /** @type {PointerTool} */
    const pointer = new PointerTool(lab, state, field, run);
    return field;
  }

  /** @type {string[]} */
  let titles = [];
  lab.onSetup((snapshot) => {
    const labels = runNames(snapshot);
    if (labels.length !== titles.length) {
      for (const run of labels.keys()) fields[run] ??= newField(run);
      byId("fields").replaceChildren(...labels.map((_, run) => fields[run].node));
    }
    titles = labels.map((label) => (labels.length > 1 ? `${label} · ` : ""));
    runChoice.replaceChildren(...labels.map((label) => element("option", {}, label)));
    Object.assign(runChoice, { hidden: labels.length < 2, selectedIndex: state.choice.run });
  });
  lab.onFrame((snapshot) => {
    for (const [run, title] of titles.entries()) fields[run].show(snapshot, run, title);
  });

  state.onChoice(() => {
    const { choice, tool } = state;
    for (const field of fields) field.surface.invalidate();
    for (const id of [`view-${choice.tab}`, `tool-${tool}`, `paint-${choice.paint}`]) {
      byId(id, HTMLInputElement).checked = true;
    }
    reveal.checked = choice.reveal;
    runChoice.selectedIndex = choice.run;
    setText(byId("tool-hint"), HINTS[tool]);
    setText(
      byId("flood"),
      (lab.snapshot?.runs.length ?? 0) > 1 ? "Cover them all" : "Cover it all",
    );
  });
  for (const [name, key] of Object.entries({ view: "tab", tool: "tool", "paint-kind": "paint" })) {
    for (const radio of inputsNamed(name))
      radio.onchange = () => state.choose({ [key]: radio.value });
  }
  reveal.onchange = () => state.choose({ reveal: reveal.checked });
  runChoice.onchange = () => state.choose({ run: runChoice.selectedIndex, creature: null });
  byId("flood").onclick = () => lab.act("flood", { kind: state.choice.paint });
}
