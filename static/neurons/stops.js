/** Why a run has stopped, and what to try next. */

import { count, figure, percent } from "../core/format.js";
import { newSeed } from "../core/transport.js";
import { runTitles } from "./naming.js";
import { crossing } from "./separability.js";

/** @import { Offer } from "../core/notices.js" */
/** @import { Values } from "../core/types.js" */
/** @import { PageState } from "./page-state.js" */
/** @import { RunSnapshot } from "./types.js" */

/** @type {(state: PageState, run: RunSnapshot, index: number) => {text: string, offers: Offer[]}} */
export function explainStop(state, run, index) {
  const names = runTitles(state.lab.snapshot);
  const { text, offers } = explain(state, run, index);
  return { text: names.length > 1 ? `${names[index]}: ${text}` : text, offers };
}

/** @type {typeof explainStop} */
function explain(state, { stopped, step, metrics, parameters, frame }, run) {
  const { lab } = state;
  /** @type {(label: string, changes: Values, restart?: boolean) => Offer} */
  const offer = (label, changes, restart = false) => ({
    label,
    onClick: async () => (await state.set(changes, { restart, run })) && lab.command("play"),
  });
  const when = `at epoch ${count(step)}`;
  if (stopped === "target") {
    const tested = Number.isNaN(metrics.test_accuracy)
      ? ""
      : `, and ${percent(metrics.test_accuracy)} of the unseen ones`;
    const learned = Number.isNaN(metrics.accuracy)
      ? "is answered within a tenth of the range"
      : "is right";
    return {
      text: `Learned ${when}: every training pattern ${learned}${tested}.`,
      offers: [offer("Go on", { stop: "never" })],
    };
  }
  if (stopped === "diverged") {
    const smaller = Number((Number(parameters.learning_rate) / 10).toPrecision(2));
    return {
      text: `Diverged ${when}: each correction overshot by more than the last, so the weights blew up.`,
      offers: [offer(`Try again with η = ${smaller}`, { learning_rate: smaller }, true)],
    };
  }
  const hiddenLayer = offer("Add a hidden layer", { hidden: 4 });
  // The stage may show another run, with other patterns.
  const outline = state.scene?.outline;
  if (
    frame.sizes.length === 2 &&
    outline &&
    outline.edition === frame.edition &&
    crossing(outline)
  ) {
    const lifting = outline.bits ? [offer("Add the product", { product: true })] : [];
    return {
      text: `Stalled ${when}: no line can separate these points.`,
      offers: [...lifting, hiddenLayer],
    };
  }
  const level = Number.isNaN(metrics.accuracy) ? "" : `, at ${figure(metrics.error)}`;
  const stuck = `Stalled ${when}: the error has stopped falling${level}.`;
  const another = { label: "Try a new seed", onClick: () => newSeed(lab) };
  return {
    text: stuck,
    offers: [parameters.hidden ? another : hiddenLayer, offer("Go on", { stop: "never" })],
  };
}
