/** The rows of the form that schedule changes of live parameters. */

import { byId, element } from "../core/dom.js";
import { words } from "../core/format.js";

/** @import { ModelDescription } from "../core/types.js" */
/**
 * @typedef {object} Change
 * @property {HTMLSelectElement} name
 * @property {HTMLInputElement} value
 * @property {HTMLInputElement} step
 */

export class ScheduleRows {
  #model;
  /** @type {Change[]} One for each change, and a spare. */
  #changes = [];

  /**
   * @param {ModelDescription} model
   * @param {string[]} texts Each like `STEP:NAME=VALUE`.
   */
  constructor(model, texts) {
    this.#model = model;
    byId("changes").replaceChildren();
    for (const text of texts) this.#add(...text.split(/[:=]/));
    this.#add();
  }

  read() {
    const chosen = this.#changes.filter(({ name }) => name.value);
    return chosen.map(({ name, value, step }) => `${step.value}:${name.value}=${value.value}`);
  }

  #add(when = "", chosen = "", text = "") {
    const [index, { parameters, stepName }] = [this.#changes.length, this.#model];
    const live = Object.keys(parameters).filter((name) => parameters[name].live);
    if (!live.length) return;
    const options = live.map((name) => new Option(words(name), name));
    const name = element(
      "select",
      { id: `change-${index}` },
      new Option("Nothing", ""),
      ...options,
    );
    const value = element("input", { id: `change-to-${index}`, type: "text", value: text });
    const step = element("input", { id: `change-at-${index}`, type: "text", value: when });
    step.inputMode = "numeric";
    const rows = [
      element("label", { className: "row" }, index ? "And change " : "Change ", name),
      element("label", { className: "row" }, "to ", value),
      element("label", { className: "row" }, `at ${stepName} `, step),
    ];
    const showRows = () => {
      rows[1].hidden = rows[2].hidden = !name.value;
      value.required = step.required = Boolean(name.value);
      value.placeholder = name.value && allowedValues(parameters[name.value]);
    };
    name.value = chosen;
    name.onchange = () => {
      value.value = "";
      showRows();
      if (this.#changes.every((change) => change.name.value)) this.#add();
    };
    showRows();
    byId("changes").append(...rows);
    this.#changes.push({ name, value, step });
  }
}

/** @param {ModelDescription["parameters"][string]} declared */
function allowedValues({ enum: choices, type, minimum, maximum }) {
  if (type === "boolean") return "true or false";
  return choices?.join(", ") ?? (minimum === undefined ? "" : `${minimum} to ${maximum}`);
}
