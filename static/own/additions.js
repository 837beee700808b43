/** What a user's class brings to a page: to the plain one, or as a variant to a built-in model's. */

import { byId, element, inputsNamed, pageData } from "../core/dom.js";
import { words } from "../core/format.js";
import { historyChart } from "../core/history-chart.js";
import { additions } from "../core/page.js";
import { runName } from "../core/run-names.js";
import { mountComparing } from "./comparing.js";
import { mountDrawings } from "./drawings.js";
import { mountReloading } from "./reloading.js";
import { kindColour } from "./shades.js";

/** @import { Lab } from "../core/lab.js" */

/** @type {import("./types.js").Own} */
const own = pageData("model").own;

additions.push((lab) => {
  bringParametersForward(lab);
  for (const button of inputsNamed("own-action")) button.onclick = () => lab.act(button.value, {});
  if (own.parameters.length) mountComparing(lab, own.parameters);
  mountDrawings(lab, byId("own-drawings"));
  mountCharts(lab);
  mountReloading(lab);
});

/** They are the fields of "All parameters", moved. @param {Lab} lab */
function bringParametersForward(lab) {
  const fields = own.parameters.flatMap(
    (name) => byId(`parameter-${name}`).closest(".field") ?? [],
  );
  fields[0]?.closest("section")?.remove();
  byId("own-parameters").append(...fields);
  if (!own.isVariant) {
    byId("own-parameters").append(byId("reset-parameters"), byId("staged"));
    return;
  }
  // A variant's fields are in two places, so Apply stays in sight of both.
  const bar = element("fieldset", { className: "own-staged" }, byId("staged"));
  document.querySelector(".panel")?.append(bar);
  lab.onConnection(() => bar.toggleAttribute("disabled", !lab.owner || !lab.isConnected));
}

/** @param {Lab} lab */
function mountCharts(lab) {
  for (const [metric, help] of Object.entries(own.metrics)) {
    const card = element("div", { className: own.isVariant ? "part" : "card", title: help });
    byId("own-charts").append(card);
    historyChart(lab, card, {
      title: words(metric),
      yTitle: "",
      series: (snapshot) =>
        snapshot.runs.map((_, run) => ({
          run,
          metric,
          label: snapshot.runs.length > 1 ? runName(snapshot, run) : help || words(metric),
          colour: kindColour(run),
        })),
    });
  }
}
