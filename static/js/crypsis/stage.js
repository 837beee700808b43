/** The grounds, side by side if runs are compared, and the bar above them. */

import { byId, chosen, element, setText } from "../core/dom.js";
import { runNames } from "../core/run-names.js";
import { Field } from "./field.js";
import { Hand, toolOf } from "./hand.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { Focus } from "./focus.js" */

/** @type {Record<string, string>} */
const HINTS = {
  inspect: "Click a creature to see its senses, network and genome.",
  paint: "",
  catch: "Click the creatures that you can see. Step ends the generation.",
};

/** @param {Lab} lab @param {Focus} focus */
export function mountStage(lab, focus) {
  const reveal = byId("reveal", HTMLInputElement);
  const runChoice = byId("run-choice", HTMLSelectElement);
  /** @type {Field[]} */
  const fields = [];

  /** @param {number} run */
  function newField(run) {
    const field = new Field(run ? `Ground ${run + 1}` : "Ground", () => ({
      revealed: reveal.checked,
      chosen: focus.run === run ? focus.creature : null,
      cursor: hand.cursor,
      stroke: hand.stroke,
    }));
    /** @type {Hand} */
    const hand = new Hand(lab, focus, field, run);
    return field;
  }

  /** @type {string[]} */
  let titles = [];
  lab.onSetup((view) => {
    const labels = runNames(view);
    if (labels.length !== titles.length) {
      for (const run of labels.keys()) fields[run] ??= newField(run);
      byId("fields").replaceChildren(...labels.map((_, run) => fields[run].node));
    }
    titles = labels.map((label) => (labels.length > 1 ? `${label} · ` : ""));
    runChoice.replaceChildren(...labels.map((label) => element("option", {}, label)));
    Object.assign(runChoice, { hidden: labels.length < 2, selectedIndex: focus.run });
  });
  lab.onFrame((view) => {
    for (const [run, title] of titles.entries()) fields[run].show(view, run, title);
  });

  function redraw() {
    for (const field of fields) field.surface.invalidate();
    runChoice.selectedIndex = focus.run;
    setText(byId("tool-hint"), HINTS[toolOf(lab)]);
  }
  focus.onChange(redraw);
  lab.onOpen(redraw);
  byId("stage-bar").addEventListener("change", ({ target }) =>
    target === runChoice ? focus.choose(null, runChoice.selectedIndex) : redraw(),
  );
  byId("flood").onclick = () => lab.act("flood", { kind: chosen("paint-kind") });
  redraw();
}
