/** The memory as an associative network: the links of this maze, lit by the recall at hand. */

import { byId, element, setText } from "../core/dom.js";
import { box, disc, fit, ink, label, stroke } from "../core/drawing.js";
import { Surface } from "../core/surface.js";
import { litBy } from "./playhead.js";
import { COLOURS, DOORS } from "./types.js";
import { drawUnit, FIRST_DOOR, FIRST_NEXT_ROOM, FIRST_OUTCOME } from "./units.js";

/** @import { Pen, Point } from "../core/drawing.js" */
/** @import { PageState } from "./page-state.js" */
/** @import { Playhead } from "./playhead.js" */
/** @import { TrialPlayer } from "./trial-player.js" */
/** @import { Trial } from "./types.js" */

/** @type {Point} */
const SIZE = [320, 190];
const [CUE_Y, RESULT_Y] = [50, 150];
/** @type {Point[]} */
const UNITS = [30, 70, 110, 240, 284, 24, 60, 96, 152, 188, 224, 260, 296].map((x, unit) => [
  x,
  unit < FIRST_NEXT_ROOM ? CUE_Y : RESULT_Y,
]);
/** @type {[string, Point][]} */
const LABELS = [
  ["room", [28, 22]],
  ["door", [292, 22]],
  ["result: next room", [60, 178]],
  ["result: outcome", [224, 178]],
];

/** @param {PageState} state @param {TrialPlayer} player */
export async function mountMemory(state, player) {
  const canvas = byId("memory-network", HTMLCanvasElement);
  const surface = new Surface(canvas, "Memory", ({ context, width, height }) => {
    fit(context, [width, height], SIZE);
    if (player.playhead) drawNetwork(context, player.playhead);
  });
  const { places } = await state.atlas;
  /** @type {{trial?: Trial, phase?: string}} */
  let shown = {};
  player.addPicture(canvas, ({ trial, moment }) => {
    const [thought, { question, answer }] = [trial.thoughts[moment.index], litBy(moment)];
    const phase = [moment.index, question, answer].join();
    if (shown.trial === trial && shown.phase === phase) return;
    if (shown.trial !== trial) listTriplets(trial, places);
    shown = { trial, phase };
    const recalled = DOORS.length * thought.recalled_room + thought.recalled_door;
    document.querySelectorAll("#triplets td").forEach((cell, index) => {
      cell.ariaCurrent = answer && index === recalled ? "true" : null;
    });
    canvas.ariaLabel = `The memory of maze ${trial.maze}. ${thought.question} ${thought.answer}`;
    surface.invalidate();
  });
}

/** @param {Trial} trial @param {string[]} places */
function listTriplets({ maze, results }, places) {
  setText(byId("memory-maze"), `of maze ${maze}`);
  const rows = results.map((doors, room) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, `${COLOURS[room]} room`),
      ...doors.map((result) => element("td", {}, places[result])),
    ),
  );
  byId("triplets").replaceChildren(...rows);
}

/** @param {Pen} pen @param {Playhead} playhead */
function drawNetwork(pen, { trial, moment }) {
  const [{ memory }, lit] = [trial.thoughts[moment.index], litBy(moment)];
  const firing = memory.map((on, unit) => on > 0 && lit[isCue(unit) ? "question" : "answer"]);
  for (const [first, last] of [
    [0, FIRST_DOOR - 1],
    [FIRST_DOOR, FIRST_NEXT_ROOM - 1],
    [FIRST_NEXT_ROOM, FIRST_OUTCOME - 1],
    [FIRST_OUTCOME, UNITS.length - 1],
  ]) {
    const [[left, y], [right]] = [UNITS[first], UNITS[last]];
    box(pen, [(left + right) / 2, y], [right - left + 34, 34], 17, ink("maze-floor"));
  }
  // By how many of its ends fire. The brightest are drawn last.
  const styles = /** @type {const} */ ([
    ["maze-wall", 0.6],
    ["accent", 0.9],
    ["accent", 3],
  ]);
  styles.forEach(([colour, width], ends) => {
    for (const link of trial.memory_links) {
      const live = link.filter((unit) => firing[unit]).length;
      if (live === ends) stroke(pen, pathOf(link), ink(colour), width);
    }
  });
  UNITS.forEach((at, unit) => {
    if (firing[unit]) disc(pen, at, 13.5, ink("accent"));
    drawUnit(pen, at, unit, firing[unit]);
  });
  for (const [text, at] of LABELS) label(pen, text, at, { size: 11.5, weight: 600 });
}

/** @param {number} unit */
const isCue = (unit) => unit < FIRST_NEXT_ROOM;

/** Links between a room and a door arch over their row. @param {number[]} link */
function pathOf([from, to]) {
  const [start, end] = [UNITS[from], UNITS[to]];
  if (!isCue(to)) return `M${start}L${end}`;
  return `M${start}Q${(start[0] + end[0]) / 2} ${CUE_Y - 0.36 * (end[0] - start[0])} ${end}`;
}
