/** Starts values of one parameter side by side. */

import { byId, element } from "../core/dom.js";
import { words } from "../core/format.js";
import { notifyError } from "../core/notices.js";
import { differences } from "../core/run-names.js";

/** @import { Lab } from "../core/lab.js" */

const MOST_RUNS = 5;

/** @param {Lab} lab @param {string[]} names */
export function mountComparing(lab, names) {
  const choice = byId("own-compared", HTMLSelectElement);
  const box = byId("own-compared-values", HTMLInputElement);
  const single = byId("own-single");
  const first = () => lab.snapshot?.runs[0].parameters ?? {};
  let isTyped = false;
  choice.append(...names.map((value) => element("option", { value }, words(value))));

  function suggest() {
    const [name, runs] = [choice.value, lab.snapshot?.runs ?? []];
    const running = new Set(runs.map((run) => run.parameters[name]));
    const values = running.size > 1 ? [...running] : suggestions(lab, name, Number(first()[name]));
    box.value = values.join(", ");
    isTyped = false;
  }
  choice.onchange = suggest;
  box.oninput = () => {
    isTyped = true;
  };
  lab.onSetup((snapshot) => {
    const compared = differences(snapshot).find((name) => names.includes(name));
    single.hidden = !compared;
    if (isTyped) return;
    choice.value = compared ?? choice.value;
    suggest();
  });

  byId("own-compare").onsubmit = async (event) => {
    event.preventDefault();
    const separator = lab.model.parameters[choice.value].enum ? /[,;]/ : /[,;\s]/;
    const values = box.value.split(separator).flatMap((text) => text.trim() || []);
    if (values.length < 2 || values.length > MOST_RUNS || values.some((v) => /^0\d/.test(v))) {
      notifyError(`Give 2 to ${MOST_RUNS} values between commas, such as 0.5, 10, 1000.`);
      return;
    }
    const runs = values.map((value) => ({ ...first(), [choice.value]: value }));
    if (await lab.restart({ runs })) isTyped = false;
  };
  single.onclick = () => lab.restart({ runs: [first()] });
}

/** @param {Lab} lab @param {string} name @param {number} now */
function suggestions(lab, name, now) {
  const { type, enum: choices, minimum: low = 0, maximum: high = 1 } = lab.model.parameters[name];
  if (choices) return choices.slice(0, MOST_RUNS);
  if (type === "boolean") return ["on", "off"];
  const near = now ? [now / 2, now, now * 2] : [low, 0, high / 10, high / 2];
  const rounded = near.map((v) => (type === "integer" ? Math.round(v) : Number(v.toPrecision(6))));
  return [...new Set(rounded.map((value) => Math.min(Math.max(value, low), high)))];
}
