/** Shows the best agent in one trial after another: the maze, the mind and the caption. */

import { byId, element, reducedMotion, setText } from "../core/dom.js";
import { count } from "../core/format.js";
import { Surface } from "../core/surface.js";
import { drawMaze } from "./maze.js";
import { MindDiagram } from "./mind.js";
import { populationNames } from "./populations.js";
import { Playhead } from "./trial.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { View } from "../core/types.js" */
/** @import { Moment, Trial } from "./trial.js" */

const MAZES = 48;
/** Coprime to `MAZES`, so the tour visits them all, with new colours each time. */
const TOUR_STRIDE = 17;
const LONGEST_FRAME_SECONDS = 0.1;

export class Theatre {
  /** @type {{playhead: Playhead, diagram: MindDiagram} | null} */
  #show = null;
  #run = byId("trial-run", HTMLSelectElement);
  #maze = byId("trial-maze", HTMLSelectElement);
  #start = byId("trial-start", HTMLSelectElement);
  #animate = byId("animate", HTMLInputElement);
  #tour = 0;
  #latestRequest = 0;
  #fetching = false;
  #lab;
  #surfaces;

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.#surfaces = [
      new Surface(byId("maze", HTMLCanvasElement), "Maze", ({ context, width, height }) => {
        const playhead = this.#show?.playhead;
        if (playhead) drawMaze(context, [width, height], playhead.trial, playhead.moment);
      }),
      new Surface(byId("mind", HTMLCanvasElement), "Mind", ({ context, width, height }) => {
        this.#show?.diagram.draw(context, [width, height], this.#show.playhead.moment);
      }),
    ];
    this.#animate.checked = !reducedMotion.matches;
    for (const choice of [this.#run, this.#maze, this.#start])
      choice.onchange = () => this.#fetch();
    byId("next-thought").onclick = () => this.nextThought();
    lab.onSetup((view) => this.#offerPopulations(view));
    lab.onFrame((view) => this.#follow(view));
    this.#keepTime(performance.now());
  }

  nextThought() {
    this.#animate.checked = false;
    this.#show?.playhead.skip();
    this.#refresh();
  }

  /** @param {View} view */
  #offerPopulations(view) {
    const chosen = this.#run.selectedIndex;
    this.#run.replaceChildren(...populationNames(view).map((name) => element("option", {}, name)));
    this.#run.selectedIndex = chosen > 0 && chosen < view.runs.length ? chosen : 0;
    this.#fetch();
  }

  /** While evolution runs, a trial plays to its end. At rest, it is of the generation shown.
   * @param {View} view */
  #follow(view) {
    if (this.#fetching || view.seeking) return;
    const run = view.runs[this.#run.selectedIndex];
    const shown = this.#show?.playhead.trial.generation;
    const atRest = !view.playing || run.stopped;
    if (shown === undefined || (atRest && shown !== run.step)) this.#fetch();
  }

  async #fetch() {
    const request = ++this.#latestRequest;
    const maze = Number(this.#maze.value) || this.#tour + 1;
    const [run, viewBefore] = [this.#run.selectedIndex, this.#lab.view];
    this.#fetching = true;
    /** @type {Trial | null} */
    const trial = await this.#lab.ask("trial", { maze, start: this.#start.value }, { run });
    if (request !== this.#latestRequest) return;
    this.#fetching = false;
    this.#show = trial && { playhead: new Playhead(trial), diagram: new MindDiagram(trial) };
    if (!this.#animate.checked) this.#show?.playhead.skip();
    this.#refresh();
    const view = this.#lab.view;
    if (trial && view && view !== viewBefore) this.#follow(view);
  }

  /** @param {number} before */
  #keepTime(before) {
    requestAnimationFrame((now) => {
      if (this.#animate.checked) {
        const seconds = Math.max(0, Math.min((now - before) / 1000, LONGEST_FRAME_SECONDS));
        this.#show?.playhead.advance(seconds);
        this.#refresh();
      }
      this.#keepTime(now);
    });
  }

  #refresh() {
    if (!this.#show) return;
    const { playhead } = this.#show;
    if (playhead.finished && !this.#fetching) {
      this.#tour = (this.#tour + TOUR_STRIDE) % MAZES;
      this.#fetch();
    }
    writeCaption(playhead.trial, playhead.moment);
    for (const surface of this.#surfaces) surface.invalidate();
  }
}

/** @param {Trial} trial @param {Moment} moment */
function writeCaption(trial, moment) {
  const thought = trial.thoughts[moment.index];
  const title = [
    `Generation ${count(trial.generation)}`,
    `maze ${trial.maze}${trial.unseen ? ", never used in evolution" : ""}`,
    `tick ${moment.index + 1} of ${trial.thoughts.length}`,
  ];
  const silence = trial.lobectomy ? "Cannot ask: its links are cut." : "Asks nothing.";
  const deed = moment.over ? `${thought.deed} ${trial.ending}` : thought.deed;
  setText(byId("trial-title"), title.join(" · "));
  setText(byId("question"), thought.question || silence);
  byId("question").classList.toggle("silent", !thought.question);
  setText(byId("answerer"), thought.question ? "Memory" : "Memory, unasked");
  setText(byId("answer"), moment.recall > 0.55 ? thought.answer : "");
  setText(byId("deed"), moment.update > 0.9 ? deed : "");
}
