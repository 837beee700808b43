/** The run on the stage, and the unit and pattern picked out, as parts of the page's view. */

import { drawnPattern } from "./pad.js";
import { viewPart } from "./types.js";

/** @import { PageState, Scene } from "./page-state.js" */
/** @import { Picked } from "./types.js" */

/** @param {PageState} state */
export function mountSelection(state) {
  const scene = () => /** @type {Scene} */ (state.scene);
  /** A pattern beyond the outline's sample has to be asked for. @type {Picked | null} */
  let awaited = null;
  state.follow({
    query: "page",
    request: () => awaited && { first: awaited.row, count: 1 },
    take({ patterns: [pattern = null] }) {
      const clock = awaited?.clock;
      awaited = null;
      state.selectPattern(pattern, clock);
    },
  });

  /** @returns {Picked | null} */
  function readPicked() {
    if (awaited || !state.picked) return awaited;
    const { pattern, clock } = state.picked;
    return { row: pattern.row, drawing: pattern.row < 0 ? Array.from(pattern.inputs) : [], clock };
  }

  /** @param {Picked | null} picked */
  function pick(picked) {
    const { outline, network } = scene();
    const isDrawn = outline.side && picked?.drawing.length === network.sizes[0];
    const pattern = isDrawn
      ? drawnPattern(picked.drawing)
      : outline.sample.find(({ row }) => row === picked?.row);
    awaited = picked && !pattern && picked.row >= 0 ? picked : null;
    state.selectPattern(pattern ?? null, picked?.clock);
  }

  viewPart("run", {
    read: () => state.shown,
    apply(run) {
      if (state.lab.snapshot?.runs[run]) state.shown = run;
      state.refresh();
    },
  });
  viewPart("selection", {
    isReady: () => state.isReady,
    read: () => ({ unit: scene().unit, picked: readPicked() }),
    apply({ unit, picked }) {
      if (unit.layer > 0 && unit.unit < scene().network.sizes[unit.layer]) state.selectUnit(unit);
      pick(picked);
    },
  });
}
