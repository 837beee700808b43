/** The predator, the passing of time, the trial against shuffled weights, and the page's keys. */

import { byId, fillSlider, setText } from "../core/dom.js";
import { count, figure, percent } from "../core/format.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { Values } from "../core/types.js" */
/** @import { Focus } from "./focus.js" */

const [WATCHING_TICKS_A_SECOND, HUNTING_TICKS_A_SECOND] = [40, 10];
const HUNTING = { predation: 0, selection: "survival" };
/** Few enough that ten clicks a generation are strong selection. */
const FRESH_PREY = { ...HUNTING, population: 30, grounds: 1 };

/** @param {Values} parameters */
const isHunting = (parameters) =>
  Object.entries(HUNTING).every(([name, value]) => parameters[name] === value);

/** @param {Lab} lab @param {number} ticksASecond */
const setPace = (lab, ticksASecond) =>
  lab.command("speed", { speed: ticksASecond / (lab.view?.setup.ticksPerStep ?? 1) });

/** It may be behind the breeding view or, on a phone, out of sight. */
function showGround() {
  byId("view-ground").click();
  byId("fields").scrollIntoView({ block: "nearest" });
}

/** @param {Lab} lab @param {Focus} focus */
export function mountPredator(lab, focus) {
  const slider = byId("predation", HTMLInputElement);
  const hunt = byId("hunt", HTMLInputElement);
  const usual = Object.keys(HUNTING).map((name) => [name, lab.model.parameters[name].default]);
  /** What to go back to when the hunt ends. @type {Values} */
  let before = Object.fromEntries(usual);
  let hunting = false;

  slider.oninput = () => {
    fillSlider(slider);
    setText(byId("predation-value"), figure(slider.valueAsNumber));
  };
  slider.onchange = () => {
    const predation = slider.valueAsNumber;
    // The birds' return ends the hunt, and with it the hunt's pace and rule of selection.
    const endsHunt = hunting && predation > 0;
    if (endsHunt) setPace(lab, WATCHING_TICKS_A_SECOND);
    lab.change({ ...(endsHunt && before), predation }, focus.run);
  };
  hunt.onchange = () => {
    setPace(lab, hunt.checked ? HUNTING_TICKS_A_SECOND : WATCHING_TICKS_A_SECOND);
    lab.change(hunt.checked ? HUNTING : before, focus.run);
    if (hunt.checked) showGround();
  };
  byId("fresh-prey").onclick = async () => {
    if (!(await lab.restart({ runs: [{ ...focus.view?.parameters, ...FRESH_PREY }] }))) return;
    setPace(lab, HUNTING_TICKS_A_SECOND);
    lab.command("play");
    showGround();
  };

  focus.onChange(() => {
    if (!focus.view) return;
    const { parameters } = focus.view;
    slider.value = String(parameters.predation);
    slider.dispatchEvent(new Event("input"));
    hunt.checked = isHunting(parameters);
    if (!hunt.checked)
      before = { predation: parameters.predation, selection: parameters.selection };
    if (hunt.checked === hunting) return;
    hunting = hunt.checked;
    const [tool, reveal] = [hunting ? "catch" : "inspect", byId("reveal", HTMLInputElement)];
    byId(`tool-${tool}`, HTMLInputElement).checked = true;
    if (hunting) reveal.checked = false;
    reveal.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

/** @param {Lab} lab */
export function mountTime(lab) {
  byId("watch").onclick = () => {
    setPace(lab, WATCHING_TICKS_A_SECOND);
    lab.command("play");
    showGround();
  };
  for (const button of document.querySelectorAll("[data-skip]")) {
    const generations = Number(button.getAttribute("data-skip"));
    button.addEventListener("click", () => {
      const now = lab.view?.seeking?.step ?? lab.view?.step ?? 0;
      lab.command("seek", { step: now + generations });
    });
  }
}

/** @param {Lab} lab @param {Focus} focus */
export function mountTrial(lab, focus) {
  let visible = false;
  const refresh = focus.follow(
    "trial",
    1000,
    (run) => (visible ? { request: {}, moment: run.step } : null),
    (trial) => {
      setText(byId("trial-generation"), count(trial.generation));
      for (const weights of ["evolved", "shuffled"]) {
        byId(`trial-${weights}`, HTMLProgressElement).value = trial[weights];
        setText(byId(`trial-${weights}-share`), percent(trial[weights]));
      }
    },
  );
  new IntersectionObserver((entries) => {
    visible = entries[entries.length - 1].isIntersecting;
    refresh();
  }).observe(byId("trial"));
  byId("shuffle").onclick = () => lab.act("shuffle_weights", {}, focus.run);
}

/** @param {Lab} lab @param {Focus} focus */
export function mountKeys(lab, focus) {
  /** @type {Record<string, () => void>} */
  const actions = {
    r: () => byId("reveal").click(),
    n: () => focus.chooseNext(1),
    escape: () => focus.choose(null),
    ".": () => lab.owner && lab.command("step", { ticks: 1 }),
    ",": () => lab.owner && lab.command("step", { ticks: -1 }),
  };
  addEventListener("keydown", (event) => {
    const typing = "input[type=text], select, textarea, dialog";
    if (event.target instanceof Element && event.target.closest(typing)) return;
    if (!(event.altKey || event.ctrlKey || event.metaKey)) actions[event.key.toLowerCase()]?.();
  });
}
