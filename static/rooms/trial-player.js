/** Plays one trial after another: the maze, the mind, the caption and their own transport. */

import { byId, reducedMotion, setText } from "../core/dom.js";
import { Surface } from "../core/surface.js";
import { offerThoughts, writeCaption } from "./caption.js";
import { drawMaze } from "./maze.js";
import { MindDiagram } from "./mind.js";
import { Playhead } from "./playhead.js";
import { viewPart } from "./types.js";

/** @import { Moment } from "./playhead.js" */
/** @import { PageState } from "./page-state.js" */
/** @import { Trial } from "./types.js" */

const LONGEST_FRAME_SECONDS = 0.1;
const PACES = [1, 2, 4, 0.5];

export class TrialPlayer {
  /** @type {{playhead: Playhead, diagram: MindDiagram} | null} */
  #show = null;
  #running = false;
  #pace = PACES[0];
  /** A thought that a view holds, in a trial that may be yet to come.
   * @type {{still: number, subject: string} | null} */
  #given = null;
  /** The trial waits while none of its pictures is on the screen. @type {Set<Element>} */
  #inSight = new Set();
  #sight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) this.#inSight.add(target);
      else this.#inSight.delete(target);
    }
  });
  /** @type {((playhead: Playhead) => void)[]} */
  #pictures = [];
  #focus = -1;
  #state;
  #maze;
  #mind;

  /** @param {PageState} state */
  constructor(state) {
    this.#state = state;
    this.#maze = new Surface(
      byId("maze", HTMLCanvasElement),
      "Maze",
      ({ context, width, height }) => {
        const playhead = this.#show?.playhead;
        if (playhead) drawMaze(context, [width, height], playhead.trial, playhead.moment);
      },
    );
    this.#mind = new Surface(
      byId("mind", HTMLCanvasElement),
      "Mind",
      ({ context, width, height }) => {
        this.#show?.diagram.draw(context, [width, height], this.#show.playhead.moment, this.#focus);
      },
    );
    byId("animate").onclick = () => this.#setRunning(!this.#running);
    byId("previous-thought").onclick = () => this.#step(-1);
    byId("next-thought").onclick = () => this.#step(1);
    byId("pace").onclick = () =>
      this.#setPace(PACES[(PACES.indexOf(this.#pace) + 1) % PACES.length]);
    this.#sight.observe(byId("trial-player"));
    state.keepAnswered({
      question() {
        const { maze, start } = state.choice;
        return { query: "trial", request: { maze, start }, moment: state.showings };
      },
      show: (trial) => this.#begin(trial),
      marks: ["maze", "mind", "thoughts", "dialogue", "memory-card"].map((id) => byId(id)),
    });
    this.#mountPointer();
    this.#setRunning(!reducedMotion.matches);
    this.#keepTime(performance.now());
    viewPart("thought", {
      read: () => ({ held: this.#held, pace: this.#pace }),
      apply: ({ held, pace }) => {
        this.#setPace(pace);
        if (held === null) return this.#setRunning(!reducedMotion.matches);
        this.#hold(held);
        this.#given = { still: held, subject: JSON.stringify(state.subject) };
      },
    });
  }

  get #held() {
    return this.#running ? null : (this.#given?.still ?? this.#show?.playhead.still ?? 0);
  }

  get playhead() {
    return this.#show?.playhead;
  }

  /** Another picture of the trial. @param {Element} node
   * @param {(playhead: Playhead) => void} refresh */
  addPicture(node, refresh) {
    this.#sight.observe(node);
    this.#pictures.push(refresh);
    this.#refresh();
  }

  play() {
    this.#setRunning(true);
  }

  /** @param {number} unit The index of the unit whose links to show, or -1. */
  focusOn(unit) {
    if (unit === this.#focus) return;
    this.#focus = unit;
    this.#mind.invalidate();
  }

  #mountPointer() {
    const mind = this.#mind;
    const unitAt = (/** @type {MouseEvent} */ event) =>
      this.#show?.diagram.unitAt([mind.width, mind.height], mind.locate(event)) ?? -1;
    mind.canvas.onpointermove = (event) => {
      this.focusOn(unitAt(event));
      mind.canvas.style.cursor = this.#focus < 0 ? "" : "pointer";
      mind.canvas.title = this.#focus < 0 ? "" : `Silence or revive unit ${this.#focus + 1}`;
    };
    mind.canvas.onpointerleave = () => this.focusOn(-1);
    mind.canvas.onclick = (event) =>
      unitAt(event) >= 0 && this.#state.toggleUnit(unitAt(event) + 1);
  }

  /** @param {Trial} trial */
  #begin(trial) {
    this.#show = { playhead: new Playhead(trial), diagram: new MindDiagram(trial) };
    byId("maze").ariaLabel = `Maze ${trial.maze} from above. ${trial.description}`;
    offerThoughts(trial, (still) => this.#hold(still));
    const given = this.#given;
    if (this.#running) this.#refresh();
    else this.#hold(given?.subject === JSON.stringify(this.#state.subject) ? given.still : 0);
  }

  /** @param {boolean} running */
  #setRunning(running) {
    [this.#running, this.#given] = [running, null];
    const button = byId("animate");
    button.dataset.state = running ? "playing" : "paused";
    button.ariaLabel = button.title = running ? "Hold this thought" : "Let it think";
    // A running commentary would drown a screen reader's other news.
    byId("dialogue").ariaLive = running ? "off" : "polite";
  }

  /** @param {number} pace */
  #setPace(pace) {
    this.#pace = pace;
    setText(byId("pace"), `${this.#pace}×`);
    byId("pace").ariaLabel = `Pace of thought: ${this.#pace}×`;
  }

  /** @param {number} thoughts */
  #step(thoughts) {
    if (!this.#show) return;
    const { still, trial, moment } = this.#show.playhead;
    const unformed = thoughts > 0 && moment.command < 0.99;
    this.#hold(unformed ? still : still + thoughts);
    if (still + thoughts > trial.thoughts.length) this.#state.nextTrial();
  }

  /** @param {number} still */
  #hold(still) {
    this.#setRunning(false);
    if (this.#show) this.#show.playhead.still = still;
    this.#refresh();
  }

  /** @param {number} before */
  #keepTime(before) {
    requestAnimationFrame((now) => {
      const playhead = this.#show?.playhead;
      if (this.#running && this.#inSight.size && playhead && !playhead.finished) {
        const [was, seconds] = [playhead.moment, Math.max(0, now - before) / 1000];
        playhead.advance(this.#pace * Math.min(seconds, LONGEST_FRAME_SECONDS));
        this.#refresh(was);
        if (playhead.finished) this.#state.nextTrial();
      }
      this.#keepTime(now);
    });
  }

  /** @param {Moment} [was] The moment last drawn; a picture that is at rest since is left alone. */
  #refresh(was) {
    if (!this.#show) return;
    const { playhead } = this.#show;
    const now = playhead.moment;
    const moved = (/** @type {(keyof Moment)[]} */ ...phases) =>
      phases.some((phase) => now[phase] !== was?.[phase]);
    writeCaption(playhead);
    for (const refresh of this.#pictures) refresh(playhead);
    if (moved("index", "cue", "recall", "act")) this.#maze.invalidate();
    if (!was?.over) this.#mind.invalidate();
  }
}
