/** The timing of a trial's animation. */

import { STAY } from "./types.js";

/** @import { Trial } from "./types.js" */

/**
 * @typedef {object} Moment How far each phase of one thought has gone, from 0 to 1.
 * @property {number} index
 * @property {number} cue
 * @property {number} recall
 * @property {number} update
 * @property {number} command
 * @property {number} act
 * @property {boolean} over
 */

const SECONDS = { cue: 0.9, recall: 1.0, update: 0.7, command: 0.7, act: 1.0 };
const THOUGHT_SECONDS = Object.values(SECONDS).reduce((sum, seconds) => sum + seconds);
/** How far through a thought it is fully formed, with the agent yet to move. */
const FORMED = 1 - SECONDS.act / THOUGHT_SECONDS - 1e-9;
const ENDING_SECONDS = 2;
const HURRY = 4;

/** Which parts of a thought have come to light. @param {Moment} moment */
export const litBy = ({ cue, recall, update, command }) => ({
  cue: cue > 0.7,
  way: cue > 0.7 && recall < 1,
  question: cue > 0.9,
  answer: recall > 0.55,
  units: update > 0.85,
  outputs: command > 0.6,
});

/** Where one is in a trial, counted in thoughts. */
export class Playhead {
  position = 0;

  /** @param {Trial} trial */
  constructor(trial) {
    this.trial = trial;
  }

  get finished() {
    return this.position >= this.trial.thoughts.length + ENDING_SECONDS / THOUGHT_SECONDS;
  }

  /** The thought at hand, or one more than the last for the ending. */
  get still() {
    return Math.min(Math.floor(this.position), this.trial.thoughts.length);
  }

  set still(index) {
    const end = this.trial.thoughts.length;
    this.position = Math.min(Math.max(index, 0) + FORMED, end);
  }

  /** Standing still and repeating oneself both go by quickly. @param {number} seconds */
  advance(seconds) {
    const [before, now] = [this.trial.thoughts[this.still - 1], this.trial.thoughts[this.still]];
    const idle = now?.action === STAY && (now.answer === before?.answer || this.moment.act > 0);
    this.position += (seconds / THOUGHT_SECONDS) * (idle ? HURRY : 1);
  }

  /** @returns {Moment} */
  get moment() {
    const count = this.trial.thoughts.length;
    const index = Math.min(this.still, count - 1);
    let seconds = (this.position - index) * THOUGHT_SECONDS;
    const [cue, recall, update, command, act] = Object.values(SECONDS).map((length) => {
      const progress = Math.max(0, Math.min(1, seconds / length));
      seconds -= length;
      return progress;
    });
    return { index, cue, recall, update, command, act, over: this.position >= count };
  }
}
