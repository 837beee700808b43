/** The controls that stand for parameters: the task, the network's shape and the trainer. */

import { byId, element, fillSlider, setText } from "../core/dom.js";
import { runTitles } from "./naming.js";

/** @import { Value, Values } from "../core/types.js" */
/** @import { PageState } from "./page-state.js" */

const RATES = [0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 1.5, 2, 3, 5, 10];
const MUTATIONS = [0, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1, 2, 5];
const HIDDEN = [0, 1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32, 48, 64];

/** @param {PageState} state */
export function mountControls(state) {
  const displays = [
    ...[...document.querySelectorAll("[data-parameter]")].map((control) =>
      bind(state, /** @type {HTMLInputElement} */ (control)),
    ),
    stepper(state, "hidden", HIDDEN),
    stepper(state, "layers", [1, 2, 3]),
    slider(state, "learning_rate", RATES),
    slider(state, "mutation_size", MUTATIONS),
  ];
  byId("task-logic").onclick = () => byId("functions").hidden && state.set({ task: "and" });
  let shown = "";
  state.onScene(({ run: { parameters }, settings }) => {
    if (settings === shown) return;
    shown = settings;
    for (const display of displays) display(parameters);
    const logical = Boolean(document.querySelector("#functions [aria-pressed=true]"));
    byId("functions").hidden = !logical;
    byId("task-logic").ariaPressed = String(logical);
    byId("task-table").ariaPressed = String(parameters.task === "table");
    byId("codings").hidden = parameters.task !== "shapes";
    for (const id of ["layers-setting", "hidden-activation-setting"])
      byId(id).hidden = !parameters.hidden;
    byId("learning-settings").hidden = parameters.trainer !== "gradient";
    byId("evolution-settings").hidden = parameters.trainer === "gradient";
    offerRuns(state);
  });
  state.onScene(() => {
    state.lab.snapshot?.runs.forEach(({ stopped }, run) => {
      const ending = stopped === "target" ? "learned" : stopped;
      byId("runs").children[run]?.setAttribute("data-ending", ending ?? "");
    });
  });
}

/**
 * A button or a radio button sets its own value, a switch true or false, and a menu its choice.
 * @type {(state: PageState, control: HTMLInputElement) => (parameters: Values) => void}
 */
function bind(state, control) {
  const name = String(control.dataset.parameter);
  const set = (/** @type {Value} */ value) => state.set({ [name]: value });
  if (control.type === "checkbox") control.onchange = () => set(control.checked);
  else if (control.tagName === "BUTTON") control.onclick = () => set(control.value);
  else control.onchange = () => set(control.value);
  return ({ [name]: value }) => {
    if (control.type === "checkbox") control.checked = Boolean(value);
    else if (control.type === "radio") control.checked = control.value === value;
    else if (control.tagName === "BUTTON") control.ariaPressed = String(control.value === value);
    else control.value = String(value);
  };
}

/** @type {(state: PageState, name: string, values: number[]) => (parameters: Values) => void} */
function stepper(state, name, values) {
  const [fewer, more] = ["fewer", "more"].map((way) => byId(`${way}-${name}`, HTMLButtonElement));
  let value = 0;
  // Counting here lets quick presses add up before the server has answered the first.
  const go = (/** @type {number | undefined} */ next) => {
    if (next === undefined) return;
    value = next;
    state.set({ [name]: next });
  };
  fewer.onclick = () => go(values.findLast((each) => each < value));
  more.onclick = () => go(values.find((each) => each > value));
  return (parameters) => {
    value = Number(parameters[name]);
    setText(byId(`${name}-count`), String(value));
    fewer.ariaDisabled = String(value <= values[0]);
    more.ariaDisabled = String(value >= values[values.length - 1]);
  };
}

/** @type {typeof stepper} */
function slider(state, name, values) {
  const control = byId(name, HTMLInputElement);
  control.max = String(values.length - 1);
  const show = (/** @type {number} */ value) => {
    control.ariaValueText = String(value);
    setText(byId(`${name}-text`), String(value));
    fillSlider(control);
  };
  control.oninput = () => show(values[control.valueAsNumber]);
  control.onchange = () => state.set({ [name]: values[control.valueAsNumber] });
  return (parameters) => {
    const value = Number(parameters[name]);
    control.valueAsNumber = Math.max(
      values.findLastIndex((each) => each <= value),
      0,
    );
    show(value);
  };
}

/** Which of the runs side by side stands on the stage. @param {PageState} state */
function offerRuns(state) {
  const [names, group] = [runTitles(state.lab.snapshot), byId("runs")];
  group.hidden = names.length < 2;
  if (group.textContent !== names.join("")) {
    const choices = names.map((name, run) => {
      const onchange = () => {
        state.shown = run;
        state.refresh();
      };
      return element(
        "label",
        {},
        element("input", { type: "radio", name: "run", id: `run-${run}`, onchange }),
        name,
      );
    });
    group.replaceChildren(...choices);
  }
  byId(`run-${state.shown}`, HTMLInputElement).checked = true;
}
