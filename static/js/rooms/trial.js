/** A trial as the server tells it, and the timing of its animation. */

/**
 * @typedef {object} Thought One tick.
 * @property {number} room
 * @property {number[]} cue
 * @property {number} recalled_room
 * @property {number} recalled_door
 * @property {number} recalled_result
 * @property {number[]} memory
 * @property {number[]} units
 * @property {number[]} outputs
 * @property {number} action
 * @property {"offered" | "room" | "asked"} prompt
 * @property {boolean} imagined
 * @property {string} question
 * @property {string} answer
 * @property {string} deed
 *
 * @typedef {object} Trial
 * @property {Thought[]} thoughts
 * @property {boolean} best
 * @property {string} ending
 * @property {number} generation
 * @property {boolean} lobectomy
 * @property {number} maze
 * @property {boolean} unseen
 * @property {number} intro The colour of the intro room.
 * @property {number[][]} results Behind each door of each colour: a colour, or an exit.
 * @property {Float32Array} weights The genome, a row for each unit.
 *
 * @typedef {object} Moment How far each phase of one thought has gone, from 0 to 1.
 * @property {number} index
 * @property {number} cue
 * @property {number} recall
 * @property {number} update
 * @property {number} act
 * @property {boolean} over
 */

export const STAY = 2;
export const FIRST_EXIT = 3;
export const KINDS = ["reward", "punishment", "intro"];
export const COLOURS = ["red", "white", "blue"];

const SECONDS = { cue: 0.7, recall: 1.0, update: 0.6, act: 0.9 };
const THOUGHT_SECONDS = SECONDS.cue + SECONDS.recall + SECONDS.update + SECONDS.act;
const ENDING_SECONDS = 1.6;
const HURRY = 4;

/** Where one is in a trial, counted in thoughts. */
export class Playhead {
  /** @param {Trial} trial */
  constructor(trial) {
    this.trial = trial;
    this.position = 0;
  }

  get finished() {
    return this.position >= this.trial.thoughts.length + ENDING_SECONDS / THOUGHT_SECONDS;
  }

  /** @param {number} seconds */
  advance(seconds) {
    const index = Math.floor(this.position);
    const [before, now] = [this.trial.thoughts[index - 1], this.trial.thoughts[index]];
    const dithering = now?.action === STAY && now.answer === before?.answer;
    this.position += (seconds / THOUGHT_SECONDS) * (dithering ? HURRY : 1);
  }

  /** Jump to the next still picture: a thought fully formed, or the ending. */
  skip() {
    const formed = 0.999 * (1 - SECONDS.act / THOUGHT_SECONDS);
    const next = Math.floor(this.position - formed + 1e-6) + 1 + formed;
    const end = this.trial.thoughts.length;
    this.position = this.position >= end ? Number.POSITIVE_INFINITY : Math.min(next, end);
  }

  /** @returns {Moment} */
  get moment() {
    const count = this.trial.thoughts.length;
    const index = Math.min(Math.floor(this.position), count - 1);
    let seconds = (this.position - index) * THOUGHT_SECONDS;
    const [cue, recall, update, act] = Object.values(SECONDS).map((length) => {
      const progress = Math.max(0, Math.min(1, seconds / length));
      seconds -= length;
      return progress;
    });
    return { index, cue, recall, update, act, over: this.position >= count };
  }
}
