/** The predator, the passing of time, the trial against shuffled weights, and the page's keys. */

import { byId, fillSlider, setText } from "../core/dom.js";
import { count, figure, percent } from "../core/format.js";
import { onKeys } from "../core/keys.js";
import { HUNTING } from "./page-state.js";

/** @import { Values } from "../core/types.js" */
/** @import { PageState } from "./page-state.js" */
/** @import { Lab } from "./types.js" */

const [WATCHING_TICKS_A_SECOND, HUNTING_TICKS_A_SECOND] = [40, 10];
/** Few enough that ten clicks a generation are strong selection. */
const FRESH_PREY = { ...HUNTING, population: 30, grounds: 1 };

/** @param {Lab} lab @param {number} ticksASecond */
const setPace = (lab, ticksASecond) =>
  lab.command("speed", { speed: ticksASecond / (lab.snapshot?.setup.ticksPerStep ?? 1) });

/** It may be behind the breeding view or, on a phone, out of sight. @param {PageState} state */
function showGround(state) {
  state.choose({ tab: "ground" });
  byId("fields").scrollIntoView({ block: "nearest" });
}

/** @param {Lab} lab @param {PageState} state */
export function mountPredator(lab, state) {
  const slider = byId("predation", HTMLInputElement);
  const hunt = byId("hunt", HTMLInputElement);
  const usual = Object.keys(HUNTING).map((name) => [name, lab.model.parameters[name].default]);
  let dragging = false;
  /** For each run, what to go back to when its hunt ends. @type {Values[]} */
  const beforeHunt = [];
  const afterHunt = () => beforeHunt[state.choice.run] ?? Object.fromEntries(usual);

  /** @param {number} predation */
  function showPredation(predation) {
    slider.value = String(predation);
    fillSlider(slider);
    setText(byId("predation-value"), figure(predation));
  }

  function show() {
    if (!state.snapshot) return;
    const { predation, selection } = state.snapshot.parameters;
    if (!dragging) showPredation(Number(predation));
    hunt.checked = state.hunting;
    if (!state.hunting) beforeHunt[state.choice.run] = { predation, selection };
  }

  /** The controls go back to the run's values if it is refused. @param {Values} changes */
  async function change(changes) {
    const accepted = await lab.change(changes, state.choice.run);
    if (!accepted) show();
    return accepted;
  }

  function beginHunt() {
    setPace(lab, HUNTING_TICKS_A_SECOND);
    state.choose({ tool: null, reveal: false });
    showGround(state);
  }

  /** @param {Values} changes */
  async function endHunt(changes) {
    if (!(await change({ ...afterHunt(), ...changes }))) return;
    setPace(lab, WATCHING_TICKS_A_SECOND);
    state.choose({ tool: null });
  }

  slider.oninput = () => {
    dragging = true;
    showPredation(slider.valueAsNumber);
  };
  // A drag that ends where it began brings no change.
  slider.onpointerup =
    slider.onpointercancel =
    slider.onblur =
      () => {
        dragging = false;
      };
  slider.onchange = () => {
    dragging = false;
    const predation = slider.valueAsNumber;
    // The birds' return ends the hunt, and with it the hunt's pace and rule of selection.
    if (state.hunting && predation > 0) endHunt({ predation });
    else change({ predation });
  };
  hunt.onchange = async () => {
    if (!hunt.checked) endHunt({});
    else if (await change(HUNTING)) beginHunt();
  };
  byId("fresh-prey").onclick = async () => {
    if (!(await lab.restart({ runs: [{ ...state.snapshot?.parameters, ...FRESH_PREY }] }))) return;
    beginHunt();
    lab.command("play");
  };
  // Other choices leave these controls alone, since one may be waiting for its answer.
  let shownRun = -1;
  lab.onSetup(show);
  state.onChoice(() => {
    if (shownRun !== state.choice.run) show();
    shownRun = state.choice.run;
  });
}

/** @param {Lab} lab @param {PageState} state */
export function mountTime(lab, state) {
  byId("watch").onclick = () => {
    setPace(lab, WATCHING_TICKS_A_SECOND);
    lab.command("play");
    showGround(state);
  };
  byId("breed").onclick = () => lab.command("seek", { step: 1 });
  for (const button of document.querySelectorAll("[data-skip]")) {
    const steps = Number(button.getAttribute("data-skip"));
    // Counted by the server, so that two quick clicks add up. Stepping pauses.
    button.addEventListener("click", () => {
      lab.command("step", { steps });
      if (lab.snapshot?.playing) lab.command("play");
    });
  }
}

/** @param {Lab} lab @param {PageState} state */
export function mountTrial(lab, state) {
  let visible = false;
  const refresh = state.keepAnswered({
    query: "trial",
    question: ({ step }) => (visible ? { moment: step } : null),
    show(trial) {
      setText(byId("trial-generation"), count(trial.generation));
      for (const weights of /** @type {const} */ (["evolved", "shuffled"])) {
        byId(`trial-${weights}`, HTMLProgressElement).value = trial[weights];
        setText(byId(`trial-${weights}-share`), percent(trial[weights]));
      }
    },
    marks: [byId("trial-generation"), byId("trial-shares")],
    restMs: 1000,
  });
  new IntersectionObserver((entries) => {
    visible = entries[entries.length - 1].isIntersecting;
    refresh();
  }).observe(byId("trial"));
  byId("shuffle").onclick = () => lab.act("shuffle_weights", {}, state.choice.run);
}

/** @param {Lab} lab @param {PageState} state */
export function mountKeys(lab, state) {
  onKeys({
    r: () => byId("reveal").click(),
    n: () => state.chooseNext(),
    escape: () => state.choose({ creature: null }),
    ".": () => lab.owner && lab.command("step", { ticks: 1 }),
    ",": () => lab.owner && lab.command("step", { ticks: -1 }),
  });
}
