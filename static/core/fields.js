/** A form field for any declared parameter. */

import { element, fillSlider } from "./dom.js";
import { words } from "./format.js";
import { numberBox, textBox } from "./typing.js";

/** @import { Declaration, Value } from "./types.js" */
/** @typedef {{node: HTMLElement, show: (value: Value) => void}} Control */

/** A user's parameter has neither. @type {Record<string, string>} */
const ORIGINS = { literature: "From the literature.", ours: "Our choice." };

/**
 * @param {string} name
 * @param {Declaration} declared
 * @param {(value: Value) => unknown} onChange
 * @returns {{node: HTMLFieldSetElement, show: (value: Value) => void}}
 */
export function parameterField(name, declared, onChange, idPrefix = "parameter") {
  const id = `${idPrefix}-${name}`;
  const build = declared.enum
    ? choice
    : { boolean: toggle, string: text, integer: number, number }[declared.type];
  const control = build(id, declared, onChange, words(name));
  const origin = ORIGINS[declared.source] ?? "";
  const label = element("label", { htmlFor: id }, words(name));
  if (declared.unit) label.append(element("small", {}, declared.unit));
  if (!declared.live) label.append(element("small", { className: "tag" }, "restart"));
  const help = element(
    "p",
    { className: "help" },
    declared.description.replace(/([^.?!])$/, "$1."),
  );
  help.append(" ", element("em", {}, origin));
  const node = element("fieldset", { className: "field" }, label, control.node, help);
  return { node, show: control.show };
}

/** @type {(id: string, declared: Declaration, onChange: (value: Value) => unknown, name: string) => Control} */
function choice(id, declared, onChange) {
  const options = (declared.enum ?? []).map((value) =>
    element("option", { value }, declared.labels[value] ?? words(value)),
  );
  const node = element("select", { id, onchange: () => onChange(node.value) }, ...options);
  return { node, show: (value) => Object.assign(node, { value }) };
}

/** @type {typeof choice} */
function toggle(id, _, onChange) {
  const node = element("input", { id, type: "checkbox", role: "switch" });
  node.onchange = () => onChange(node.checked);
  return { node, show: (checked) => Object.assign(node, { checked }) };
}

/** @type {typeof choice} */
function text(id, _, onChange) {
  const node = element("input", { id, type: "text", spellcheck: false });
  const showText = textBox(node, onChange);
  return { node, show: (value) => showText(String(value)) };
}

/** @type {typeof choice} */
function number(id, declared, onChange, name) {
  const [low, high] = [declared.minimum ?? 0, declared.maximum ?? 1];
  const fine = 10 ** Math.floor(Math.log10((high - low) / 200));
  const step = declared.type === "integer" ? "1" : fine.toFixed(9);
  const range = { min: String(low), max: String(high), step };
  // The box does the same job for keyboards and screen readers, in one stop.
  const slider = element("input", { type: "range", ...range, tabIndex: -1, ariaHidden: "true" });
  const box = element("input", { id, type: "text", inputMode: "decimal", className: "number" });
  slider.oninput = () => {
    showText(slider.value);
    fillSlider(slider);
  };
  slider.onchange = () => onChange(slider.valueAsNumber);
  const whole = declared.type === "integer";
  const showText = numberBox(box, name, { whole, low, high }, onChange);
  return {
    node: element("div", { className: "number-control" }, slider, box),
    show(value) {
      if (slider.matches(":active")) return;
      showText(String(value));
      slider.value = String(value);
      fillSlider(slider);
    },
  };
}
