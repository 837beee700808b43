/** The live settings that are most worth a try. */

import { byId, element, setText } from "../core/dom.js";
import { parameterField } from "../core/fields.js";
import { count, words } from "../core/format.js";
import { notify } from "../core/notices.js";
import { differences } from "../core/run-names.js";

/** @import { Values } from "../core/types.js" */
/** @import { Lab, RunSnapshot, Snapshot } from "./types.js" */

/** Each parameter, and where its field stands. */
const FIELDS = {
  predators: "ecology-fields",
  metabolism: "ecology-fields",
  inheritance: "what-if-fields",
  learning_cost: "what-if-fields",
};

/** @param {RunSnapshot} run */
const predatorsBreed = (run) => run.parameters.predator_life === "breeding";

/** @param {Lab} lab */
export function mountEcology(lab) {
  const poison = byId("poison", HTMLInputElement);
  const fields = Object.entries(FIELDS).map(([name, place]) => ({
    name,
    place,
    note: element("p", { id: `${name}-note`, className: "help" }),
    ...parameterField(name, lab.model.parameters[name], (to) => change({ [name]: to }), "ecology"),
  }));
  for (const { place, node, note } of fields) byId(place).append(node, note);

  function show() {
    const { snapshot } = lab;
    if (!snapshot) return;
    const { parameters } = snapshot.runs[0];
    // As under All parameters: one control would make the runs under comparison the same.
    poison.disabled = differences(snapshot).includes("poison");
    poison.hidden = poison.disabled;
    poison.checked = Boolean(parameters.poison);
    setText(byId("poison-help"), describePoison(snapshot));
    for (const { name, node, note, show } of fields) {
      const reason = whyNotSet(snapshot, name);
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
  lab.onFrame((snapshot) => {
    if (!fields[0].node.hidden) setText(fields[0].note, describePredators(snapshot));
  });
  const startingPredators = byId("parameter-predators").closest("fieldset");
  startingPredators?.addEventListener("change", () => {
    if (!lab.snapshot?.runs.some(predatorsBreed)) return;
    notify("server", "Where predators breed, their number is set only at the next restart.");
  });
}

/** @param {Snapshot} snapshot */
function describePoison(snapshot) {
  if (differences(snapshot).includes("poison"))
    return "On in some of these runs, and off in others.";
  return snapshot.runs.some((run) => run.parameters.poison_damage)
    ? "It still feeds, but each tuft also wounds."
    : "It does no harm while Poison damage is 0: see All parameters.";
}

/** What stands in the place of a field that could not do as it says. @param {Snapshot} snapshot @param {string} name */
function whyNotSet(snapshot, name) {
  if (differences(snapshot).includes(name)) {
    const values = snapshot.runs.map((run) => run.parameters[name]).join(", ");
    return `${words(name)}: ${values}. The runs side by side differ in this.`;
  }
  if (name !== "predators" || !snapshot.runs.some(predatorsBreed)) return "";
  return "Predators that breed and starve have no set number. Paint or erase them.";
}

/** Why the meadow holds another number than the field gives, if it does. @param {Snapshot} snapshot */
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
