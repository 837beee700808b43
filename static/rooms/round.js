/** One trial played by the visitor. Like an agent, they see only the colour of their room. */

import { words } from "../core/format.js";
import { FIRST_EXIT } from "./types.js";

/** @import { Atlas, Setting } from "./types.js" */

const LEFT = 0;

export class Round {
  /** @type {{room: number, door: number, asked: boolean}[]} */
  recalls = [];
  /** @type {{room: number, action: number}[]} */
  deeds = [];

  /** @param {Atlas} atlas @param {number} index Of the maze. @param {Setting["start"]} start
   * @param {boolean} cut Whether the visitor cannot question the memory. */
  constructor(atlas, index, start, cut) {
    this.atlas = atlas;
    this.cut = cut;
    this.layout = atlas.mazes[index];
    this.setting = { maze: this.layout.maze, start };
    /** A room's colour or, at the end, an exit. */
    this.room = this.layout.rooms[start];
    this.recall(this.room, LEFT, false);
  }

  get over() {
    return this.room >= FIRST_EXIT;
  }

  get won() {
    return this.room === this.atlas.best_exits[this.setting.start];
  }

  get latest() {
    const recall = this.recalls[this.recalls.length - 1];
    return { ...recall, result: this.layout.results[recall.room][recall.door] };
  }

  /** @param {number} room @param {number} door */
  knows(room, door) {
    return this.recalls.some((recall) => recall.room === room && recall.door === door);
  }

  /** @param {number} room @param {number} door @param {boolean} asked */
  recall(room, door, asked) {
    this.recalls.push({ room, door, asked });
  }

  /** @param {number} door */
  go(door) {
    this.deeds.push({ room: this.room, action: door });
    this.room = this.layout.results[this.room][door];
    if (!this.over) this.recall(this.room, LEFT, false);
  }

  news() {
    const { places, questions } = this.atlas;
    if (this.over) {
      const verdict = `That is ${this.won ? "" : "not "}the best outcome within reach.`;
      const length = `${this.recalls.length} ${this.recalls.length > 1 ? "thoughts" : "thought"}`;
      return [`You reach ${places[this.room]}, in ${length}. ${verdict}`];
    }
    const { room, door, asked, result } = this.latest;
    const recalled = asked
      ? `“${questions[room][door]}” “${words(places[result])}.”`
      : `Unasked, your memory offers: the left door here leads to ${places[result]}.`;
    return [`You are in ${places[this.room]}.`, recalled];
  }
}
