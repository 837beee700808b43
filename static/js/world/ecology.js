/** The live settings of the ecology that are most worth a try. */

import { byId } from "../core/dom.js";
import { parameterField } from "../core/fields.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { Values } from "../core/types.js" */

const SLIDERS = ["predators", "metabolism"];

/** @param {Lab} lab */
export function mountEcology(lab) {
  const poison = byId("poison", HTMLInputElement);
  const fields = SLIDERS.map((name) =>
    parameterField(name, lab.model.parameters[name], (to) => change({ [name]: to }), "ecology"),
  );
  byId("ecology-fields").append(...fields.map((field) => field.node));

  function show() {
    const parameters = lab.view?.runs[0].parameters ?? {};
    poison.checked = Boolean(parameters.poison);
    for (const [index, field] of fields.entries()) field.show(parameters[SLIDERS[index]]);
  }

  /** @param {Values} changes */
  async function change(changes) {
    if (!(await lab.change(changes))) show();
  }

  poison.onchange = () => change({ poison: poison.checked });
  lab.onSetup(show);
}
