/** How the answers to all patterns compare with their targets: a confusion matrix, or a scatter. */

import { scaleColour } from "../core/appearance.js";
import { byId, setText } from "../core/dom.js";
import { count } from "../core/format.js";
import { Surface } from "../core/surface.js";
import { Axes } from "./axes.js";
import { outputAxis, outputOf } from "./decision.js";
import { fill, label, rounded, stroke } from "./drawing.js";
import { twoClasses } from "./naming.js";
import { viewPart } from "./types.js";

/** @import { Sheet } from "../core/surface.js" */
/** @import { PageState, Scene } from "./page-state.js" */

const REST_MS = 300;

/** @param {PageState} state */
export function mountAnswers(state) {
  /** @type {import("./types.js").Answers | null} */
  let answers = null;
  const onTests = byId("answers-testing", HTMLInputElement);
  const surface = new Surface(byId("answers", HTMLCanvasElement), "Answers", (sheet) => {
    const { scene } = state;
    if (!scene || !answers) return;
    const draw = scene.outline.marking === "near" ? drawScatter : drawMatrix;
    surface.canvas.ariaLabel = draw(
      sheet,
      scene,
      answers[onTests.checked ? "testing" : "training"],
    );
  });
  onTests.onchange = () => surface.invalidate();
  state.onScene(({ run, outline }, reshaped) => {
    onTests.disabled = Number.isNaN(run.metrics.test_error);
    if (reshaped) [answers, onTests.checked] = [null, run.parameters.task === "table"];
    onTests.checked &&= !onTests.disabled;
    const each = outline.marking === "each" && outline.targetNames.length > 1;
    const counted = each
      ? "Each output of each pattern counts once."
      : "Right answers lie on the diagonal.";
    setText(byId("answers-caption"), counted);
    surface.invalidate();
  });
  viewPart("onTests", {
    isReady: () => state.isReady,
    read: () => onTests.checked,
    apply: () => onTests.click(),
  });
  const wanted = () => (byId("view-answers", HTMLInputElement).checked ? {} : null);
  const take = (/** @type {typeof answers} */ latest) => {
    answers = latest;
    surface.invalidate();
  };
  state.follow({
    query: "answers",
    request: wanted,
    take,
    marks: [surface.canvas],
    restMs: REST_MS,
  });
}

/** @type {(sheet: Sheet, scene: Scene, pairs: Float64Array) => string} */
function drawScatter(sheet, scene, pairs) {
  const [axis, outputs] = [outputAxis(scene), scene.outline.targetNames.length];
  const axes = new Axes(
    sheet,
    { ...axis, title: `${axis.title}, wanted` },
    { ...axis, title: "given" },
  );
  axes.draw(sheet.context, () => {
    stroke(sheet.context, [axes.at(0, 0), axes.at(1, 1)], "--muted", 1, [4, 4]);
    sheet.context.globalAlpha = 0.6;
    for (let at = 2 * outputOf(scene); at < pairs.length; at += 2 * outputs) {
      fill(sheet.context, rounded(axes.place({ x: pairs[at], y: pairs[at + 1] }), 6), "--accent");
    }
  });
  return `The answers for ${axis.title}, plotted against the targets`;
}

/** @type {(sheet: Sheet, scene: Scene, counts: Float64Array) => string} */
function drawMatrix({ context, width, height }, { outline }, counts) {
  const pair = outline.targetNames.length === 1 ? twoClasses(outline, 0) : null;
  const names = outline.marking === "highest" ? outline.targetNames : (pair ?? ["0", "1"]);
  const longest = Math.max(...names.map((name) => name.length));
  const [left, bottom] = [Math.min(Math.max(26 + 7 * longest, 40), 0.4 * width), 34];
  const cell = Math.min(width - left, height - bottom) / names.length;
  const origin = {
    x: (left + width - cell * names.length) / 2,
    y: (height - bottom - cell * names.length) / 2,
  };
  const at = (/** @type {number} */ column, /** @type {number} */ row) => ({
    x: origin.x + cell * (column + 0.5),
    y: origin.y + cell * (row + 0.5),
  });
  const totals = names.map((name, wanted) => {
    const row = counts.subarray(wanted * names.length, (wanted + 1) * names.length);
    const total = row.reduce((sum, each) => sum + each);
    row.forEach((each, given) => {
      const share = each && 0.15 + (0.85 * each) / total;
      const shade = scaleColour(["--sunken", given === wanted ? "--accent" : "--danger"], share);
      fill(context, rounded(at(given, wanted), 0.94 * cell, 0.94 * cell, cell / 12), shade);
      const style = {
        colour: share > 0.6 ? "on-accent" : "ink",
        size: Math.min(cell / 2.2, 15),
        weight: 600,
      };
      if (cell > 16 && (each || cell > 40)) label(context, count(each), at(given, wanted), style);
    });
    const side = { x: origin.x - 4, y: at(0, wanted).y };
    if (cell > 11) label(context, name, side, { align: "right", room: left - 20 });
    const foot = { x: at(wanted, 0).x, y: origin.y + cell * names.length + 9 };
    if (cell > 30) label(context, name, foot, { room: cell });
    return `${name}: ${count(row[wanted])} of ${count(total)} right`;
  });
  const [middle, title] = [
    at((names.length - 1) / 2, (names.length - 1) / 2),
    { colour: "ink", weight: 600 },
  ];
  label(context, "given", { x: middle.x, y: origin.y + cell * names.length + 25 }, title);
  context.translate(origin.x - left + 7, middle.y);
  context.rotate(-Math.PI / 2);
  label(context, "wanted", { x: 0, y: 0 }, title);
  return `Confusion matrix. ${totals.join("; ")}`;
}
