/** An agent's verdict on its last move, what that taught it, and a strip of earlier verdicts. */

import { colour, font } from "../core/appearance.js";
import { byId, setText } from "../core/dom.js";
import { signed } from "../core/format.js";
import { Surface } from "../core/surface.js";
import { WAYS } from "./weights.js";

/** @import { Sheet } from "../core/surface.js" */
/** @import { Mind } from "./types.js" */
/** @typedef {{tick: number, evaluation: number, signal: number}} Entry */

const TICKS_SHOWN = 24;
/** By signal, from −1. */
const SIGNALS = [
  { word: "punished", mark: "▼", ink: "--negative" },
  { word: "no change", mark: "•", ink: "--muted" },
  { word: "rewarded", mark: "▲", ink: "--positive" },
];

export function mountLessons() {
  /** @type {Entry[]} */
  let diary = [];
  const strip = new Surface(byId("diary", HTMLCanvasElement), null, (sheet) => draw(sheet, diary));
  return {
    clear() {
      diary = [];
    },
    /** @param {Mind} mind @param {number} tick */
    show({ lastMove, lastEvaluation, evaluation, signal, change }, tick) {
      diary = diary.filter((entry) => entry.tick < tick && entry.tick > tick - TICKS_SHOWN);
      diary.push({ tick, evaluation, signal });
      strip.invalidate();
      const way = WAYS.find(({ action }) => action === lastMove);
      const { word, mark } = SIGNALS[signal + 1];
      setText(byId("lesson"), way ? `Went ${way.name}: ${word} ${mark}` : "Has not moved yet");
      const before = lastEvaluation === null ? "" : `${signed(lastEvaluation)} → `;
      const most = Math.max(...change.map(Math.abs));
      const effect = most ? `Weights move by ≤ ${most.toPrecision(1)}` : "No weight changes";
      setText(byId("lesson-effect"), `Evaluation ${before}${signed(evaluation)}\n${effect}`);
    },
  };
}

/** @param {Sheet} sheet @param {Entry[]} diary */
function draw({ context, width, height }, diary) {
  const evaluations = diary.map((entry) => entry.evaluation);
  const [low, high] = [Math.min(...evaluations), Math.max(...evaluations)];
  const points = diary.map(({ tick, evaluation, signal }) => ({
    x: 5 + ((width - 10) * (tick - diary[0].tick)) / (TICKS_SHOWN - 1),
    y: 5 + (height - 10) * (high > low ? (high - evaluation) / (high - low) : 0.5),
    ...SIGNALS[signal + 1],
  }));
  for (const { x, y } of points) context.lineTo(x, y);
  context.strokeStyle = colour("--muted");
  context.stroke();
  Object.assign(context, { font: font(8), textAlign: "center", textBaseline: "middle" });
  for (const { x, y, mark, ink } of points) {
    context.fillStyle = colour(ink);
    context.fillText(mark, x, y);
  }
}
