/** The thought at hand in words, and a button for each thought of the trial. */

import { byId, element, setText } from "../core/dom.js";
import { litBy } from "./playhead.js";

/** @import { Playhead } from "./playhead.js" */
/** @import { Trial } from "./types.js" */

/** @param {Trial} trial @param {(still: number) => void} goTo */
export function offerThoughts({ thoughts }, goTo) {
  const buttons = [...thoughts, null].map((thought, still) => {
    const name = thought ? `Thought ${still + 1}${thought.imagined ? ", imagined" : ""}` : "Ending";
    const look = { className: thought?.imagined ? "imagined" : "", ariaLabel: name, title: name };
    return element(
      "button",
      { ...look, onclick: () => goTo(still) },
      thought ? `${still + 1}` : "⚑",
    );
  });
  byId("thoughts").replaceChildren(...buttons);
}

/** Each line appears as the animation reaches it. @param {Playhead} playhead */
export function writeCaption({ trial, moment, still }) {
  const thought = trial.thoughts[moment.index];
  const silence = trial.lobectomy ? "Cannot ask: its links are cut." : "Asks nothing.";
  const deed = moment.over ? `${thought.deed} ${trial.ending}` : thought.deed;
  const lit = litBy(moment);
  setText(byId("question"), thought.question || silence);
  setText(byId("answer"), lit.answer ? thought.answer : "");
  setText(byId("deed"), lit.outputs ? deed : "");
  setText(byId("imagined"), thought.imagined ? "imagined" : "");
  setText(byId("unasked"), lit.answer && !thought.question ? "unasked" : "");
  byId("question").classList.toggle("silent", !thought.question);
  markThought(still);
}

/** A long trial scrolls, since a second row would shrink the pictures. @param {number} still */
function markThought(still) {
  const row = byId("thoughts");
  const buttons = row.querySelectorAll("button");
  if (buttons[still].ariaCurrent) return;
  buttons.forEach((button, index) => {
    button.ariaCurrent = index === still ? "step" : null;
  });
  row.scrollLeft = buttons[still].offsetLeft - row.clientWidth / 2;
}
