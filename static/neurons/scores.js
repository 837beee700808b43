/** How well a visitor's table has been learned, in its own terms, and its predictions. */

import { byId, element, setText } from "../core/dom.js";
import { downloadFrom } from "../core/exporting.js";
import { outputOf } from "./decision.js";
import { twoClasses } from "./naming.js";

/** @import { PageState, Scene } from "./page-state.js" */
/** @import { RunSnapshot } from "./types.js" */

const REST_MS = 300;

/** @param {PageState} state */
export function mountScores(state) {
  const isTable = () => state.run?.parameters.task === "table";
  state.onScene((scene, reshaped) => {
    byId("table-results").hidden = !isTable();
    if (reshaped) byId("scores").replaceChildren();
    const [no, yes] = twoClasses(scene.outline, outputOf(scene)) ?? ["target 0", "target 1"];
    setText(byId("key-no"), no.slice(0, 24));
    setText(byId("key-yes"), yes.slice(0, 24));
  });
  state.follow({
    query: "scores",
    request: () => (isTable() ? {} : null),
    take: ({ scores }) => {
      const lines = scores.map(({ target, text }) => {
        const [first, rest] = [text.slice(0, text.indexOf(";")), text.slice(text.indexOf(";"))];
        return element(
          "p",
          {},
          scores.length > 1 ? `${target}. ` : "",
          element("b", {}, first),
          rest,
        );
      });
      byId("scores").replaceChildren(...lines);
    },
    marks: [byId("scores")],
    restMs: REST_MS,
  });
  const onclick = () => downloadFrom(`/experiments/${state.lab.id}/predictions`);
  byId("download-predictions").onclick = onclick;
  const weights = document.querySelector("[data-export=population]");
  weights?.after(element("button", { onclick }, "Predictions"));
}

/**
 * What turns the root of a run's error into the units of a table's one amount, or else NaN.
 * @param {Scene | null} scene
 * @param {RunSnapshot} run
 */
export function amountScale(scene, { metrics, parameters }) {
  if (!Number.isNaN(metrics.accuracy) || scene?.outline.targetNames.length !== 1) return Number.NaN;
  // An adaline's targets run from −1 to 1.
  return Number(scene.outline.scaling.at(-1)) / (parameters.activation === "sign" ? 2 : 1);
}
