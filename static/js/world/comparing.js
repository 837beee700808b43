/** Starts modes side by side, in this ecology or in a ready-made one. */

import { inputsNamed } from "../core/dom.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { Values } from "../core/types.js" */

/** @param {Lab} lab */
export function mountComparing(lab) {
  const boxes = inputsNamed("compared");
  let unanswered = 0;

  function show() {
    // The news of one click must not undo the next.
    if (unanswered) return;
    const modes = lab.view?.runs.map((run) => run.parameters.mode) ?? [];
    for (const box of boxes) box.checked = modes.includes(box.value);
  }

  /** @param {string[]} modes @param {Values} [ecology] */
  async function start(modes, ecology = lab.view?.runs[0].parameters) {
    const runs = modes.map((mode) => ({ ...ecology, mode }));
    for (const box of boxes) box.checked = modes.includes(box.value);
    unanswered++;
    const started = runs.length > 0 && (await lab.restart({ runs }));
    unanswered--;
    if (!started) show();
  }

  for (const box of boxes) {
    box.parentElement?.style.setProperty("--chip", `var(--mode-${box.value})`);
    box.onchange = () => start(boxes.filter((one) => one.checked).map((one) => one.value));
  }
  for (const button of inputsNamed("ecology")) {
    button.onclick = async () => {
      const ecologies = await lab.ask("ecologies", {});
      const { modes = "", speed } = button.dataset;
      if (!ecologies) return;
      await start(modes.split(" "), ecologies[button.value]);
      if (speed) lab.command("speed", { speed: Number(speed) });
    };
  }
  lab.onSetup(show);
}
