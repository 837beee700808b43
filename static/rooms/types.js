/** What the server says about mazes and agents; `server/sim/rooms/reading/` makes it. */

/**
 * @typedef {object} Agent
 * @property {number} seed
 * @property {number} generation
 * @property {boolean} lobectomy
 * @property {number[][]} genes
 *
 * @typedef {object} Layout
 * @property {number} maze
 * @property {boolean} unseen
 * @property {Record<string, number>} rooms The colour of each kind of room.
 * @property {number[][]} results Behind each door of each colour: a colour, or an exit.
 * @property {string} description
 *
 * @typedef {object} Atlas
 * @property {Layout[]} mazes
 * @property {string[][]} questions By room and door.
 * @property {string[]} places By result.
 * @property {Record<string, number>} best_exits By kind of starting room.
 *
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
 * @typedef {object} Transcript
 * @property {Thought[]} thoughts
 * @property {boolean} best
 * @property {string} ending
 * @property {string} start
 * @property {number} generation
 * @property {boolean} lobectomy
 * @property {number[]} silenced Units, numbered from 1.
 * @property {Float32Array} weights The genome, a row for each unit.
 *
 * @typedef {Layout & Transcript} Trial
 * @typedef {{run: number, generation: number}} Spot
 * @typedef {{maze: number, start: string}} Setting
 */

export const STAY = 2;
export const FIRST_EXIT = 3;
export const MAZES = 48;
export const KINDS = ["reward", "punishment", "intro"];
export const COLOURS = ["red", "white", "blue"];
export const DOORS = ["left", "right"];
