/** "Try it yourself": the visitor is the directive network, with the same memory to question. */

import { byId, element, setText } from "../core/dom.js";
import { words } from "../core/format.js";
import { Surface } from "../core/surface.js";
import { drawRound } from "./game-view.js";
import { Round } from "./round.js";
import { COLOURS, DOORS, KINDS, MAZES, STAY } from "./types.js";

/** @import { Reading } from "./reading.js" */
/** @import { Atlas, Setting, Trial } from "./types.js" */

/** Mostly the intro room, the only one that takes imagination. */
const STARTS = [...KINDS, "intro", "intro", "intro"];

export class Game {
  /** @type {Round | null} */
  #round = null;
  #tally = { played: 0, won: 0 };
  #cut = byId("game-cut", HTMLInputElement);
  #doors = DOORS.map((door) => byId(`go-${door}`, HTMLButtonElement));
  #questions = COLOURS.map((colour) =>
    DOORS.map((door) => byId(`ask-${colour}-${door}`, HTMLButtonElement)),
  );
  #reading;
  #view;

  /** @param {Reading} reading @param {(setting: Setting) => void} watch */
  constructor(reading, watch) {
    this.#reading = reading;
    this.#view = new Surface(
      byId("game-view", HTMLCanvasElement),
      null,
      ({ context, width, height }) => {
        if (this.#round) drawRound(context, [width, height], this.#round);
      },
    );
    DOORS.forEach((_, door) => {
      this.#doors[door].onclick = () => this.#go(door);
      this.#questions.forEach((buttons, room) => {
        buttons[door].onclick = () => this.#ask(room, door);
      });
    });
    this.#cut.onchange = () => {
      this.#tally = { played: 0, won: 0 };
      this.#deal("intro");
    };
    byId("try").onclick = () => this.#open();
    byId("leave-game").onclick = () => this.close();
    byId("new-round").onclick = async () => {
      await this.#deal(STARTS[Math.floor(Math.random() * STARTS.length)]);
      byId("game-title").focus();
    };
    byId("watch-round").onclick = () => this.#round && watch(this.#round.setting);
  }

  close() {
    if (byId("game").hidden) return;
    byId("game").hidden = true;
    byId("theatre").hidden = false;
    byId("try").focus();
  }

  async #open() {
    if (!(await this.#deal("intro"))) return;
    byId("theatre").hidden = true;
    byId("game").hidden = false;
    byId("game-title").focus();
  }

  /** @param {string} start */
  async #deal(start) {
    const atlas = await this.#reading.atlas();
    if (!atlas) return false;
    this.#round = new Round(atlas, Math.floor(Math.random() * MAZES), start);
    this.#show(this.#round);
    return true;
  }

  /** @param {number} room @param {number} door */
  #ask(room, door) {
    if (!this.#round) return;
    this.#round.recall(room, door, true);
    this.#show(this.#round);
  }

  /** @param {number} door */
  async #go(door) {
    const round = this.#round;
    if (!round || round.over) return;
    round.go(door);
    this.#tally.played += Number(round.over);
    this.#tally.won += Number(round.won);
    this.#show(round);
    if (!round.over) return;
    byId("new-round").focus();
    /** @type {Trial | null} */
    const trial = await this.#reading.ask("trial", round.setting);
    if (trial && round === this.#round) byId("game-news").append(rival(trial, round.atlas));
  }

  /** @param {Round} round */
  #show(round) {
    const { played, won } = this.#tally;
    this.#questions.forEach((buttons, room) => {
      buttons.forEach((button, door) => {
        const answer = round.knows(room, door)
          ? round.atlas.places[round.layout.results[room][door]]
          : "";
        setText(button, words(answer) || "Ask");
        button.ariaLabel = `${round.atlas.questions[room][door]} ${words(answer) || "Ask"}`;
        button.classList.toggle("known", Boolean(answer));
        button.disabled = this.#cut.checked || round.over;
      });
      byId(`row-${COLOURS[room]}`).classList.toggle("here", room === round.room);
    });
    byId("game-doors").hidden = round.over;
    byId("game-again").hidden = !round.over;
    byId("game-news").replaceChildren(...round.news().map((line) => element("p", {}, line)));
    setText(byId("game-score"), played ? `Best outcome in ${won} of ${played}` : "");
    this.#view.invalidate();
  }
}

/** @param {Trial} trial @param {Atlas} atlas */
function rival({ thoughts, results }, { places }) {
  const { room, action } = thoughts[thoughts.length - 1];
  const ending = action === STAY ? "waited too long" : `reached ${places[results[room][action]]}`;
  const length = `${thoughts.length} ${thoughts.length > 1 ? "thoughts" : "thought"}`;
  return element("p", { className: "rival" }, `In this maze the agent ${ending}, in ${length}.`);
}
