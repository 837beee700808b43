/** The run on the stage, and the unit and pattern picked out, as parts of the page's view. */

import { viewPart } from "../core/page-view.js";
import { drawnPattern } from "./pad.js";

/** @import { Bench, Scene } from "./bench.js" */
/** @typedef {{row: number, drawing: number[], clock: number}} Picked */

/** @param {Bench} bench */
export function mountSelection(bench) {
  const scene = () => /** @type {Scene} */ (bench.scene);
  /** A pattern beyond the outline's sample has to be asked for. @type {Picked | null} */
  let awaited = null;
  bench.follow({
    query: "page",
    request: () => awaited && { first: awaited.row, count: 1 },
    take({ patterns: [pattern = null] }) {
      const clock = awaited?.clock;
      awaited = null;
      bench.selectPattern(pattern, clock);
    },
  });

  /** @returns {Picked | null} */
  function readPicked() {
    if (awaited || !bench.picked) return awaited;
    const { pattern, clock } = bench.picked;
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
    bench.selectPattern(pattern ?? null, picked?.clock);
  }

  viewPart("run", {
    read: () => bench.shown,
    apply(run) {
      if (bench.lab.view?.runs[run]) bench.shown = run;
      bench.refresh();
    },
  });
  viewPart("selection", {
    isReady: () => bench.isReady,
    read: () => ({ unit: scene().unit, picked: readPicked() }),
    apply({ unit, picked }) {
      if (unit.layer > 0 && unit.unit < scene().network.sizes[unit.layer]) bench.selectUnit(unit);
      pick(picked);
    },
  });
}
