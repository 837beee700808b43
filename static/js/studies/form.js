/** The form that plans a study, made from the models' declarations. */

import { byId, element, setText } from "../core/dom.js";
import { parameterField } from "../core/fields.js";
import { words } from "../core/format.js";

/** @import { Declaration, ModelDescription, Values } from "../core/types.js" */
/**
 * @typedef {object} Plan
 * @property {string} model
 * @property {Record<string, string>} vary
 * @property {Values} settings
 * @property {string} seeds
 * @property {number | string} steps
 * @property {number | string | null} every
 */

export class PlanForm {
  #models;
  #model = byId("model", HTMLSelectElement);
  #axes = [0, 1].map((index) => ({
    name: byId(`vary-${index}`, HTMLSelectElement),
    values: byId(`values-${index}`, HTMLInputElement),
  }));
  #seeds = byId("seeds", HTMLInputElement);
  #steps = byId("steps", HTMLInputElement);
  #every = byId("every", HTMLInputElement);
  /** @type {Values} */
  #settings = {};

  /** @param {ModelDescription[]} models */
  constructor(models) {
    this.#models = models;
    this.#model.onchange = () => this.#startAfresh();
    for (const axis of this.#axes) {
      axis.name.onchange = () => {
        const declared = this.#chosen.parameters[axis.name.value];
        axis.values.value = declared ? suggestedValues(declared) : "";
        this.#showParameters();
      };
    }
    this.#startAfresh();
  }

  /** @returns {Plan} */
  read() {
    const varied = this.#axes.filter((axis) => axis.name.value);
    const vary = Object.fromEntries(varied.map((axis) => [axis.name.value, axis.values.value]));
    const fixed = Object.entries(this.#settings).filter(([name]) => !(name in vary));
    const whole = (/** @type {string} */ text) => text.trim().replace(/[,\s](?=\d{3}\b)/g, "");
    return {
      model: this.#model.value,
      vary,
      settings: Object.fromEntries(fixed),
      seeds: this.#seeds.value,
      steps: whole(this.#steps.value),
      every: whole(this.#every.value) || null,
    };
  }

  /** @param {Plan} plan */
  show(plan) {
    this.#model.value = plan.model;
    const { parameters, stepName } = this.#chosen;
    const varied = Object.entries(plan.vary);
    this.#axes.forEach((axis, index) => {
      const options = Object.keys(parameters).map((value) => new Option(words(value), value));
      axis.name.replaceChildren(new Option("Nothing", ""), ...options);
      [axis.name.value, axis.values.value] = varied[index] ?? ["", ""];
    });
    this.#settings = { ...plan.settings };
    this.#seeds.value = plan.seeds;
    this.#steps.value = String(plan.steps);
    this.#every.value = String(plan.every ?? "");
    setText(byId("steps-label"), words(`${stepName}s`));
    this.#showParameters();
  }

  get #chosen() {
    return this.#models[this.#model.selectedIndex];
  }

  #startAfresh() {
    const { name, parameters, defaultSteps } = this.#chosen;
    const [first, declared] = Object.entries(parameters)[0];
    const vary = { [first]: suggestedValues(declared) };
    this.show({ model: name, vary, settings: {}, seeds: "1-20", steps: defaultSteps, every: null });
  }

  #showParameters() {
    const varied = this.#axes.map((axis) => axis.name.value);
    this.#axes.forEach((axis, index) => {
      axis.values.closest("label")?.toggleAttribute("hidden", !axis.name.value);
      for (const option of axis.name.options) {
        option.disabled = option.value !== "" && option.value === varied[1 - index];
      }
    });
    const fixed = Object.entries(this.#chosen.parameters).filter(([n]) => !varied.includes(n));
    const fields = fixed.map(([name, declared]) => {
      const field = parameterField(name, declared, (value) => {
        this.#settings[name] = value;
      });
      field.show(this.#settings[name] ?? declared.default);
      return field.node;
    });
    byId("fixed").replaceChildren(element("div", {}, ...fields));
  }
}

/** Every choice, or the default with its half and its double. @param {Declaration} declared */
function suggestedValues(declared) {
  if (declared.enum) return declared.enum.join(", ");
  if (declared.type === "boolean") return "false, true";
  if (declared.type === "string") return "";
  const { minimum = 0, maximum = Infinity } = declared;
  const values = [0.5, 1, 2].map((factor) => {
    const value = Math.min(Math.max(Number(declared.default) * factor, minimum), maximum);
    return declared.type === "integer" ? Math.round(value) : value;
  });
  return [...new Set(values)].join(", ");
}
