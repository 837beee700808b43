/** "Try it yourself": the visitor is the directive network, with the same memory to question. */

import { byId, element, setText } from "../core/dom.js";
import { percent, words } from "../core/format.js";
import { onKeys } from "../core/keys.js";
import { Surface } from "../core/surface.js";
import { drawRound } from "./game-view.js";
import { Round } from "./round.js";
import { COLOURS, DOORS, KINDS, MAZES, STAY } from "./types.js";

/** @import { PageState } from "./page-state.js" */
/** @import { Setting, Trial } from "./types.js" */

/** Mostly the intro room, the only one that takes imagination. */
const STARTS = /** @type {Setting["start"][]} */ ([...KINDS, "intro", "intro", "intro"]);

/** For two buttons that take each other's place. @param {() => void} action */
const onFirstClick = (action) => (/** @type {MouseEvent} */ event) => event.detail < 2 && action();

export class Game {
  /** @type {Round | null} */
  #round = null;
  #tally = { played: 0, won: 0 };
  #cut = byId("game-cut", HTMLInputElement);
  #doors = DOORS.map((door) => byId(`go-${door}`, HTMLButtonElement));
  #questions = COLOURS.map((colour) =>
    DOORS.map((door) => byId(`ask-${colour}-${door}`, HTMLButtonElement)),
  );
  #state;
  #view;
  #refreshRival;

  /** @param {PageState} state @param {(setting: Setting) => void} watch */
  constructor(state, watch) {
    this.#state = state;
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
    byId("try").onclick = onFirstClick(() => this.#open());
    byId("leave-game").onclick = onFirstClick(() => this.close());
    byId("new-round").onclick = async () => {
      await this.#deal(STARTS[Math.floor(Math.random() * STARTS.length)]);
      byId("game-title").focus();
    };
    byId("watch-round").onclick = () => this.#round && watch(this.#round.setting);
    // On the document, so that it comes before the keys that step evolution.
    onKeys(
      {
        arrowleft: (key) => key.repeat || this.#go(0),
        arrowright: (key) => key.repeat || this.#go(1),
      },
      () => !byId("game").hidden,
    );
    this.#refreshRival = state.keepAnswered({
      question: () =>
        this.#round?.over && !byId("game").hidden
          ? { query: "trial", request: this.#round.setting }
          : null,
      show: (trial) => this.#round && setText(byId("rival"), rival(trial, this.#round)),
      marks: [byId("rival")],
    });
  }

  close() {
    if (byId("game").hidden) return;
    byId("game").hidden = true;
    byId("trial-player").hidden = false;
    byId("try").focus();
  }

  async #open() {
    await this.#deal("intro");
    byId("trial-player").hidden = true;
    byId("game").hidden = false;
    byId("game-title").focus();
  }

  /** @param {Setting["start"]} start */
  async #deal(start) {
    const maze = Math.floor(Math.random() * MAZES);
    this.#round = new Round(await this.#state.atlas, maze, start, this.#cut.checked);
    setText(byId("rival"), "");
    this.#show(this.#round);
  }

  /** @param {number} room @param {number} door */
  #ask(room, door) {
    if (!this.#round) return;
    this.#round.recall(room, door, true);
    this.#show(this.#round);
  }

  /** @param {number} door */
  #go(door) {
    const round = this.#round;
    if (!round || round.over) return;
    round.go(door);
    this.#tally.played += Number(round.over);
    this.#tally.won += Number(round.won);
    this.#show(round);
    // Not "Another maze", or a second press of Enter would skip the result.
    if (round.over) byId("game-caption").focus({ preventScroll: true });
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
        button.disabled = round.cut || round.over;
      });
      byId(`row-${COLOURS[room]}`).classList.toggle("here", room === round.room);
    });
    for (const door of this.#doors) door.disabled = round.over;
    byId("game-again").hidden = !round.over;
    byId("game-news").replaceChildren(...round.news().map((line) => element("p", {}, line)));
    setText(byId("game-score"), played ? `Best outcome in ${won} of ${played}` : "");
    this.#view.invalidate();
    this.#refreshRival();
  }
}

/** How the agent did in the same trial, and on what terms. @param {Trial} trial @param {Round} round */
function rival({ thoughts, results, lobectomy, weakened, silenced }, { atlas: { places }, cut }) {
  const { room, action } = thoughts[thoughts.length - 1];
  const ending = action === STAY ? "waited too long" : `reached ${places[results[room][action]]}`;
  const length = `${thoughts.length} ${thoughts.length > 1 ? "thoughts" : "thought"}`;
  const sentences = [
    `In this maze the agent ${ending}, in ${length}.`,
    lobectomy && cut && "Its links were cut too.",
    lobectomy && !cut && "Its links were cut, and yours were not.",
    !lobectomy && weakened && `Its links were weakened by ${percent(weakened)}.`,
    !lobectomy && cut && "Your links were cut, and its were not.",
    silenced.length && `It had ${silenced.length} of its units silenced.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
