/** The form that plans a study, made from the models' declarations. */

import { byId, element, setText } from "../core/dom.js";
import { parameterField } from "../core/fields.js";
import { words } from "../core/format.js";
import { readNumber } from "../core/typed-numbers.js";
import { ScheduleRows } from "./schedule.js";

/** @import { Declaration, ModelDescription, Value, Values } from "../core/types.js" */
/**
 * @typedef {object} Plan
 * @property {string} model
 * @property {Record<string, string>} vary
 * @property {Values} settings
 * @property {string[]} at
 * @property {string} seeds
 * @property {number | string} steps
 * @property {number | string | null} every
 */

/** @typedef {{name: HTMLSelectElement, values: HTMLInputElement, rows: HTMLElement[]}} Axis */

export class PlanForm {
  #models;
  #model = byId("model", HTMLSelectElement);
  /** @type {Axis[]} One for each varied parameter, and a spare. */
  #axes = [];
  /** @type {ScheduleRows | undefined} */
  #schedule;
  #seeds = byId("seeds", HTMLInputElement);
  #steps = byId("steps", HTMLInputElement);
  #every = byId("every", HTMLInputElement);
  /** @type {Values} */
  #settings = {};

  /** @param {ModelDescription[]} models */
  constructor(models) {
    this.#models = models;
    this.#model.onchange = () => this.#startAfresh();
    this.#startAfresh();
  }

  /** @returns {Plan} With numbers as they were typed, for the server to read or refuse. */
  read() {
    const varied = this.#axes.filter((axis) => axis.name.value);
    const vary = Object.fromEntries(varied.map((axis) => [axis.name.value, axis.values.value]));
    const fixed = Object.entries(this.#settings).filter(([name]) => !(name in vary));
    for (const [name, text] of Object.entries(vary)) {
      refuseLoneFraction(name, text, this.#chosen.parameters[name]);
    }
    return {
      model: this.#model.value,
      vary,
      settings: Object.fromEntries(fixed),
      at: this.#schedule?.read() ?? [],
      seeds: this.#seeds.value,
      steps: this.#steps.value,
      every: this.#every.value.trim() || null,
    };
  }

  /** @param {Plan} plan */
  show(plan) {
    this.#model.value = plan.model;
    this.#axes = [];
    byId("axes").replaceChildren();
    for (const [name, values] of Object.entries(plan.vary)) this.#addAxis(name, values);
    this.#settings = { ...plan.settings };
    this.#schedule = new ScheduleRows(this.#chosen, plan.at);
    this.#seeds.value = plan.seeds;
    this.#steps.value = String(plan.steps);
    this.#every.value = String(plan.every ?? "");
    setText(byId("steps-label"), words(`${this.#chosen.stepName}s`));
    this.#showParameters();
  }

  get #chosen() {
    return this.#models[this.#model.selectedIndex];
  }

  #startAfresh() {
    const { name, parameters, defaultSteps } = this.#chosen;
    const first = Object.entries(parameters).slice(0, 1);
    const vary = Object.fromEntries(
      first.map(([key, declared]) => [key, suggestedValues(declared)]),
    );
    const extent = { seeds: "1-20", steps: defaultSteps, every: null };
    this.show({ model: name, vary, settings: {}, at: [], ...extent });
  }

  #addAxis(chosen = "", text = "") {
    const [index, { parameters }] = [this.#axes.length, this.#chosen];
    const options = Object.keys(parameters).map((value) => new Option(words(value), value));
    const name = element("select", { id: `vary-${index}` }, new Option("Nothing", ""), ...options);
    const values = element("input", {
      id: `values-${index}`,
      type: "text",
      value: text,
      placeholder: "1, 2, 5 or low:high:stride",
      autocomplete: "off",
    });
    name.value = chosen;
    name.onchange = () => {
      values.value = name.value && suggestedValues(parameters[name.value]);
      this.#showParameters();
    };
    const rows = [
      element("label", { className: "row" }, index ? "And vary " : "Vary ", name),
      element("label", { className: "row" }, "over ", values),
    ];
    byId("axes").append(...rows);
    this.#axes.push({ name, values, rows });
  }

  #showParameters() {
    if (this.#axes.every((axis) => axis.name.value)) this.#addAxis();
    const varied = this.#axes.map((axis) => axis.name.value).filter(Boolean);
    for (const { name, rows } of this.#axes) {
      rows[1].hidden = !name.value;
      for (const option of name.options) {
        option.disabled = option.value !== name.value && varied.includes(option.value);
      }
    }
    const fixed = Object.entries(this.#chosen.parameters).filter(([n]) => !varied.includes(n));
    const fields = fixed.map(([name, declared]) => {
      const keep = (/** @type {Value} */ value) => {
        this.#settings[name] = value;
        field.show(value);
      };
      const field = parameterField(name, declared, keep);
      // Even a refused number stays, or a click on Run would go ahead with the one before.
      const box = field.node.querySelector("input[type=text]");
      if (box instanceof HTMLInputElement) box.oninput = () => keep(box.value);
      field.show(this.#settings[name] ?? declared.default);
      return field.node;
    });
    byId("fixed").replaceChildren(element("div", {}, ...fields));
  }
}

/**
 * A comma separates values, but people also write 0,5 for a half.
 * @param {string} name
 * @param {string} text
 * @param {Declaration} declared
 */
function refuseLoneFraction(name, text, { type, minimum: low, maximum: high }) {
  if (!/^\s*-?\d+,\d+\s*$/.test(text)) return;
  const alone = readNumber(text, { whole: type === "integer", low, high });
  if (alone.problem !== undefined) return;
  const two = text.trim().replace(",", ", ");
  throw new Error(`${words(name)}: write “${two}” for two values, or “${alone.value}” for one`);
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
