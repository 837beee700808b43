/** For tasks on a grid: draw anything, and see what the network makes of it. */

import { byId, element, setText } from "../core/dom.js";
import { decimal } from "../core/format.js";
import { pixelGrid } from "./pixels.js";

/** @import { PageState, Pattern } from "./page-state.js" */

/** @param {number[]} inputs @returns {Pattern} */
export function drawnPattern(inputs) {
  return { row: -1, name: "your drawing", inputs, targets: [], testing: true };
}

/** @param {PageState} state */
export function mountPad(state) {
  /** @type {ReturnType<typeof pixelGrid> | null} */
  let grid = null;
  /** @type {HTMLElement[]} */
  let bars = [];
  function draw(/** @type {number[]} */ pixels) {
    const product = state.scene?.run.parameters.product ? [pixels[0] * pixels[1]] : [];
    state.selectPattern(drawnPattern([...pixels, ...product]));
  }
  byId("clear-pad").onclick = () => draw(Array(Number(state.scene?.outline.side) ** 2).fill(0));
  state.onScene(({ outline, network, pattern }, reshaped) => {
    if (!outline.side) return;
    if (reshaped) {
      grid = pixelGrid(outline.side, "Drawing", draw);
      byId("pad").replaceChildren(grid.node);
      bars = outline.targetNames.map((name) => element("li", {}, name, element("b")));
      byId("pad-outputs").replaceChildren(...bars);
    }
    grid?.show(pattern.inputs);
    const { outputs, shares } = network.answer(pattern, outline.marking);
    bars.forEach((bar, unit) => {
      bar.style.setProperty("--fill", `${(100 * shares[unit]).toFixed(1)}%`);
      setText(bar.children[0], decimal(outputs[unit]));
    });
  });
}
