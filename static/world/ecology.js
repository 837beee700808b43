/** The live settings of the ecology that are most worth a try. */

import { byId, element, setText } from "../core/dom.js";
import { parameterField } from "../core/fields.js";
import { count, words } from "../core/format.js";
import { notify } from "../core/notices.js";
import { differences } from "../core/run-names.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { RunView, Values, View } from "../core/types.js" */

const SLIDERS = ["predators", "metabolism"];

/** @param {RunView} run */
const predatorsBreed = (run) => run.parameters.predator_life === "breeding";

/** @param {Lab} lab */
export function mountEcology(lab) {
  const poison = byId("poison", HTMLInputElement);
  const fields = SLIDERS.map((name) => ({
    name,
    note: element("p", { id: `${name}-note`, className: "help" }),
    ...parameterField(name, lab.model.parameters[name], (to) => change({ [name]: to }), "ecology"),
  }));
  byId("ecology-fields").append(...fields.flatMap(({ node, note }) => [node, note]));

  function show() {
    const { view } = lab;
    if (!view) return;
    const { parameters } = view.runs[0];
    // As under All parameters: one control would make the runs under comparison the same.
    poison.disabled = differences(view).includes("poison");
    poison.hidden = poison.disabled;
    poison.checked = Boolean(parameters.poison);
    setText(byId("poison-help"), describePoison(view));
    for (const { name, node, note, show } of fields) {
      const reason = whyNotSet(view, name);
      node.hidden = Boolean(reason);
      setText(note, reason);
      show(parameters[name]);
    }
  }

  /** @param {Values} changes */
  async function change(changes) {
    const isChanged = await lab.change(changes);
    if (!isChanged) show();
    return isChanged;
  }

  poison.onchange = () => change({ poison: poison.checked });
  lab.onSetup(show);
  lab.onFrame((view) => {
    if (!fields[0].node.hidden) setText(fields[0].note, describePredators(view));
  });
  const startingPredators = byId("parameter-predators").closest("fieldset");
  startingPredators?.addEventListener("change", () => {
    if (!lab.view?.runs.some(predatorsBreed)) return;
    notify("server", "Where predators breed, their number is set only at the next restart.");
  });
}

/** @param {View} view */
function describePoison(view) {
  if (differences(view).includes("poison")) return "On in some of these runs, and off in others.";
  return view.runs.some((run) => run.parameters.poison_damage)
    ? "It still feeds, but each tuft also wounds."
    : "It does no harm while Poison damage is 0: see All parameters.";
}

/** What stands in the place of a field that could not do as it says. @param {View} view @param {string} name */
function whyNotSet(view, name) {
  if (differences(view).includes(name)) {
    const values = view.runs.map((run) => run.parameters[name]).join(", ");
    return `${words(name)}: ${values}. The runs side by side differ in this.`;
  }
  if (name !== "predators" || !view.runs.some(predatorsBreed)) return "";
  return "Predators that breed and starve have no set number. Paint or erase them.";
}

/** Why the meadow holds another number than the field gives, if it does. @param {View} view */
function describePredators({ runs, playing }) {
  const painted = runs.map((run) => run.frame.paintedPredators);
  if (painted.some((number) => number !== painted[0])) {
    return "The brush has changed the number of predators, by more in some runs than in others.";
  }
  const sentences = [];
  if (painted[0] > 0) sentences.push(`The brush has added ${count(painted[0])} to this number.`);
  if (painted[0] < 0)
    sentences.push(`The eraser has taken ${count(-painted[0])} from this number.`);
  const isPending = runs.some((run) => run.metrics.predators !== run.frame.fixedPredators);
  if (isPending && !playing) sentences.push("Predators come and go only as the run goes on.");
  return sentences.join(" ");
}
