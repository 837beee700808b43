/** Wires up what every model's page has; `templates/model.html` holds the markup. */

import { byId, pageData, setText } from "./dom.js";
import { mountExport } from "./exporting.js";
import { mountKeeping } from "./keeping.js";
import { Lab } from "./lab.js";
import { dismiss, notify } from "./notices.js";
import { mountView } from "./page-view.js";
import { mountParameterForm } from "./parameter-form.js";
import { mountPresence } from "./presence.js";
import { mountShare } from "./share.js";
import { mountTimeline } from "./timeline.js";
import { mountTour } from "./tour.js";
import { mountTransport, newSeed } from "./transport.js";

/** @import { Offer } from "./notices.js" */
/** @import { AnyModel, RunSnapshot } from "./lab.js" */
/** @template {AnyModel} [Model=any]
 * @typedef {(run: RunSnapshot<Model>, index: number) => {text: string, offers?: Offer[]}} StopExplainer */

/** What a user's model adds to whichever page it has. @type {((lab: Lab) => void)[]} */
export const additions = [];

/**
 * @template {AnyModel} [Model=any]
 * @param {{explainStop: StopExplainer<Model>}} page Says why a run has stopped, and what to do next.
 *   With no `offers`, the next step is a new seed.
 * @returns {Lab<Model>}
 */
export function openLab({ explainStop }) {
  const lab = new Lab(pageData("model"));
  const form = mountParameterForm(lab);
  for (const mount of additions) mount(lab);
  mountTransport(lab, form);
  mountTimeline(lab);
  mountShare(lab);
  mountExport(lab);
  mountWaiting(lab);
  mountPresence(lab);
  mountView(lab);
  mountKeeping(lab);
  mountStops(lab, explainStop);
  mountTour(lab);
  return lab;
}

/** @param {Lab} lab */
function mountWaiting(lab) {
  const [veil, bar] = [byId("waiting"), byId("waiting-progress", HTMLProgressElement)];
  const cancel = byId("waiting-cancel");
  cancel.onclick = () => lab.command("cancel");
  lab.onProgress(({ task, share }) => {
    const text = {
      preparing: "Preparing the model. The first start compiles it, which takes some seconds.",
      replaying: "Replaying the shared run…",
    };
    setText(byId("waiting-text"), text[task]);
    if (share !== null) bar.value = share;
    cancel.hidden = task !== "replaying";
    veil.hidden = false;
  });
  lab.onFrame(() => {
    veil.hidden = true;
  });
}

/**
 * Only the latest stop is explained, since five notices would bury the controls.
 * @param {Lab} lab
 * @param {StopExplainer} explainStop
 */
function mountStops(lab, explainStop) {
  const update = () => {
    const snapshot = lab.snapshot;
    if (!snapshot || !lab.id) return;
    const [latest] = snapshot.runs.filter((run) => run.stopped).sort((a, b) => b.step - a.step);
    if (!latest || snapshot.seeking) return dismiss("stop");
    const tryAnother = { label: "Try a new seed", onClick: () => newSeed(lab) };
    const { text, offers = [tryAnother] } = explainStop(latest, snapshot.runs.indexOf(latest));
    notify("stop", text, { offers: lab.owner ? offers : [] });
  };
  lab.onFrame(update);
  lab.onOpen(update);
}
