/** Starts modes or other settings side by side, in this ecology or in a ready-made one. */

import { byId, inputsNamed, setText } from "../core/dom.js";
import { notifyError } from "../core/notices.js";
import { runName } from "../core/run-names.js";

/** @import { Value, Values } from "../core/types.js" */
/** @import { Lab } from "./types.js" */

const MOST_NAMED = 3;

/** @param {Lab} lab */
export function mountComparing(lab) {
  const boxes = inputsNamed("compared");
  let unanswered = 0;

  function show() {
    // The news of one click must not undo the next.
    if (unanswered) return;
    const modes = lab.snapshot?.runs.map((run) => run.parameters.mode) ?? [];
    for (const box of boxes) box.checked = modes.includes(box.value);
  }

  /** New runs take the first run's settings as they are now, also those changed in mid-run. */
  function showSettings() {
    const { snapshot, model } = lab;
    if (!snapshot) return;
    const isUnusual = (/** @type {string} */ name) =>
      name !== "mode" && snapshot.runs[0].parameters[name] !== model.parameters[name].default;
    const names = Object.keys(model.parameters).filter(isUnusual);
    // Poison is the one that a visitor is likeliest to have left on.
    names.sort((one, other) => Number(other === "poison") - Number(one === "poison"));
    const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
    const named = runName(snapshot, 0, names.slice(0, MOST_NAMED));
    setText(byId("carried-settings"), `New runs start with ${named}${more}.`);
    byId("carried").hidden = !names.length;
  }

  const chosenModes = () => boxes.filter((box) => box.checked).map((box) => box.value);

  /** @param {string[]} modes @param {Values} [ecology] @param {Values[]} [rivals] */
  async function start(modes, ecology = lab.snapshot?.runs[0].parameters, rivals = [{}]) {
    const runs = modes.flatMap((mode) => rivals.map((rival) => ({ ...ecology, ...rival, mode })));
    for (const box of boxes) box.checked = modes.includes(box.value);
    unanswered++;
    if (!runs.length) notifyError("At least one mode has to run. Choose another one first.");
    const started = runs.length > 0 && (await lab.restart({ runs }));
    unanswered--;
    if (!started) show();
    return started;
  }

  for (const box of boxes) {
    box.parentElement?.style.setProperty("--chip", `var(--mode-${box.value})`);
    box.onchange = () => start(chosenModes());
  }
  for (const button of inputsNamed("ecology")) {
    button.onclick = async () => {
      const ecologies = await lab.ask("ecologies", {});
      const { modes = "", speed, vary, values = "" } = button.dataset;
      if (!ecologies) return;
      const rivals = vary
        ? JSON.parse(values).map((/** @type {Value} */ to) => ({ [vary]: to }))
        : [{}];
      const started = await start(modes.split(" "), ecologies[button.value], rivals);
      if (started && speed) lab.command("speed", { speed: Number(speed) });
    };
  }
  byId("usual-settings").onclick = () => start(chosenModes(), {});
  lab.onSetup(show);
  lab.onSetup(showSettings);
}
