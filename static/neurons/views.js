/** Which view of the result is on show. The stylesheet hides the others. */

import { byId, inputsNamed } from "../core/dom.js";
import { freeInputs } from "./field.js";
import { fitsInSpace } from "./space.js";
import { viewPart } from "./types.js";

/** @import { PageState, Scene } from "./page-state.js" */
/** @typedef {NonNullable<import("./types.js").NeuronsView["result"]>} Result */

const MOST_INPUTS_FOR_A_SLICE = 8;

/** @param {string} name */
const tab = (name) => byId(`view-${name}`, HTMLInputElement);

/** @param {PageState} state */
export function mountViews(state) {
  let natural = "";
  byId("views").onchange = () => state.refresh();
  state.onScene((scene, reshaped) => {
    if (!reshaped) return;
    const grid = Boolean(scene.outline.side);
    const fitting = { decision: !grid, pad: grid, space: fitsInSpace(scene) };
    let lost = false;
    for (const [name, fits] of Object.entries(fitting)) {
      tab(name).closest("label")?.toggleAttribute("hidden", !fits);
      lost ||= !fits && tab(name).checked;
    }
    // The visitor's choice stands until the task calls for another kind of view.
    if (lost || natural !== naturalView(scene)) tab(naturalView(scene)).checked = true;
    natural = naturalView(scene);
  });
  viewPart("result", {
    isReady: () => state.isReady,
    read: () =>
      /** @type {Result} */ (
        inputsNamed("view")
          .find(({ checked }) => checked)
          ?.id.replace("view-", "")
      ),
    apply: (name) => tab(name).closest("label")?.hidden || tab(name).click(),
  });
}

/** @param {Scene} scene */
function naturalView(scene) {
  if (scene.outline.side) return "pad";
  if (scene.network.last === 1 && scene.network.sizes[0] === 3) return "space";
  return freeInputs(scene) > MOST_INPUTS_FOR_A_SLICE ? "answers" : "decision";
}
