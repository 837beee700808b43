/** Fig. 85 on the page: hover names a generation, and a click opens its best agent. */

import { byId, element } from "../core/dom.js";
import { fit, fitting } from "../core/drawing.js";
import { count, percent, words } from "../core/format.js";
import { Surface } from "../core/surface.js";
import { Figure, heightFor } from "./figure.js";
import { populationNames } from "./populations.js";
import { KINDS } from "./types.js";

/** @import { Point } from "../core/drawing.js" */
/** @import { PageState } from "./page-state.js" */
/** @import { Spot } from "./figure.js" */
/** @import { Lab, Snapshot } from "./types.js" */

/** A long trail costs more to draw, and changes less. */
const redrawMs = (generation = 0) => Math.min(100 + generation / 8, 450);
/** Any wider, and the lettering grows with the panels. A print is laid out at this width. */
const WIDEST = 760;

/** @param {Lab} lab @param {PageState} state @param {(spot: Spot) => void} open */
export function mountPaths(lab, state, open) {
  const dialog = byId("paths-dialog", HTMLDialogElement);
  byId("enlarge").onclick = () => dialog.showModal();
  mountFigure(lab, state, "paths", "Paths of evolution", open);
  mountFigure(lab, state, "large-paths", null, (spot) => {
    dialog.close();
    open(spot);
  });
}

/** @param {Lab} lab @param {PageState} state @param {string} id
 * @param {string | null} name @param {(spot: Spot) => void} open */
function mountFigure(lab, state, id, name, open) {
  const canvas = byId(id, HTMLCanvasElement);
  const tip = element("div", { className: "figure-tip", hidden: true });
  canvas.after(tip);
  /** @type {Spot | null} */
  let hovered = null;

  /** @param {number} width @returns {Point} */
  const sizeAt = (width) => [width, heightFor(width, lab.snapshot?.runs.length ?? 2)];
  const screenSize = () => sizeAt(Math.min(canvas.clientWidth || WIDEST, WIDEST));
  const surface = new Surface(canvas, name, ({ context, width, height, printing }) => {
    if (!lab.snapshot) return;
    const size = printing ? sizeAt(WIDEST) : screenSize();
    const { run, generation } = state.choice;
    const chosen = run === null || generation === null ? null : { run, generation };
    // A print has a margin.
    if (printing) fit(context, [width, height], [1.04 * width, 1.04 * height]);
    if (printing) context.translate(0.02 * width, 0.02 * height);
    fit(context, [width, height], size);
    new Figure(lab, lab.snapshot, size[0]).draw(context, printing ? [] : [chosen, hovered]);
    canvas.ariaLabel = describe(lab.snapshot);
  });
  const reshape = () => canvas.style.setProperty("aspect-ratio", screenSize().join(" / "));
  new ResizeObserver(() => requestAnimationFrame(reshape)).observe(canvas);
  lab.onSetup(reshape);
  lab.onHistory(
    throttled(
      () => surface.invalidate(),
      () => (lab.snapshot?.playing ? redrawMs(lab.snapshot.step) : 0),
    ),
  );
  state.onChoice(() => surface.invalidate());

  /** @param {MouseEvent | null} event */
  function hover(event) {
    const size = screenSize();
    const figure = lab.snapshot && new Figure(lab, lab.snapshot, size[0]);
    const pointer = event && surface.locate(event);
    const at =
      pointer && fitting([surface.width, surface.height], size).inverse().transformPoint(pointer);
    hovered = at && figure ? figure.spotAt([at.x, at.y]) : null;
    tip.hidden = !hovered;
    canvas.style.cursor = hovered ? "pointer" : "";
    if (hovered && figure && pointer) {
      tip.replaceChildren(...tipFor(figure, hovered));
      const left = Math.min(pointer.x - tip.offsetWidth / 2, surface.width - tip.offsetWidth);
      const below = pointer.y < surface.height / 2;
      tip.style.translate = `${Math.max(0, left)}px ${pointer.y + (below ? 44 : -24 - tip.offsetHeight)}px`;
    }
    surface.invalidate();
  }
  canvas.onpointermove = hover;
  canvas.onpointerleave = () => hover(null);
  canvas.onclick = (event) => {
    // The trail may have grown under the pointer; a click means the generation that was named.
    if (!hovered) hover(event);
    if (hovered) open(hovered);
    hover(null);
  };
}

/** @param {Figure} figure @param {Spot} spot */
function tipFor(figure, spot) {
  const lines = figure
    .readings(spot)
    .map(({ kind, left, right }) =>
      element("span", {}, `${words(kind)}: left ${percent(left)}, right ${percent(right)}`),
    );
  const title = element("b", {}, `Generation ${count(spot.generation)}`);
  return [title, ...lines, element("i", {}, "Click to read its best agent’s mind")];
}

/** @param {() => void} action @param {() => number} milliseconds */
function throttled(action, milliseconds) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    setTimeout(() => {
      waiting = false;
      action();
    }, milliseconds());
  };
}

/** @param {Snapshot} snapshot */
function describe(snapshot) {
  const rows = populationNames(snapshot).map((name, run) => {
    const { metrics, stopped } = snapshot.runs[run];
    const rooms = KINDS.map((kind) => `${kind} room ${percent(metrics[`population_${kind}`])}`);
    return `${name}: ${rooms.join(", ")}${stopped ? `; stopped: ${stopped}` : ""}`;
  });
  return `Paths of evolution. ${rows.join(". ")}`;
}
