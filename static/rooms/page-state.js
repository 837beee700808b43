/** Whose mind is being read, in which maze, and what surgery it has had. */

import { count } from "../core/format.js";
import { keepFresh } from "../core/fresh.js";
import { notifyError } from "../core/notices.js";
import { followsOwner } from "../core/page-view.js";
import { MAZES, viewPart } from "./types.js";

/** @import { Lab as AnyLab } from "../core/lab.js" */
/** @import { Question } from "../core/fresh.js" */
/** @import { Agent, Atlas, Lab, Queries, Setting, Subject, TrialRequest } from "./types.js" */
/** @typedef {Subject & {tab: string}} Choice All that the visitor has chosen, as plain JSON. */

/** Maze 7 is the source's third case, its longest chain of thought. @type {Choice} */
const ON_ARRIVAL = {
  tab: "evolution",
  run: null,
  generation: null,
  maze: 7,
  start: "intro",
  roaming: true,
  cut: false,
  weakened: 0,
  silenced: [],
};
export const NO_SURGERY = { cut: false, weakened: 0, silenced: [] };
/** Coprime to `MAZES`, so roaming visits them all, with new colours each time. */
const ROAMING_STRIDE = 17;

export class PageState {
  /** Only `choose` changes it. @type {Readonly<Choice>} */
  choice = ON_ARRIVAL;
  /** Rises whenever a trial should start, even the same one. */
  showings = 0;
  /** @type {{run: number, step?: number, agent: Agent} | null} */
  #found = null;
  /** The generation at which a followed population was last looked at. */
  #followedTo = 0;
  /** @type {(() => void)[]} */
  #listeners = [];
  #champion;
  #lab;

  /** @param {Lab} lab @param {Agent} champion */
  constructor(lab, champion) {
    this.#lab = lab;
    this.#champion = champion;
    /** @type {Promise<Atlas>} */
    this.atlas = new Promise((show) => {
      keepFresh(lab, { question: () => ({ query: "mazes", timeless: true }), show });
    });
    lab.onSetup(() => this.choose({}));
    const refresh = keepFresh(lab, {
      question: () => this.#agentQuestion(),
      show: (agent, { run = 0, step }) => this.#receive(agent, run, step),
      marks: [...document.querySelectorAll("[data-about-agent]")],
    });
    this.onChoice(refresh);
    viewPart("reading", {
      read: () => this.subject,
      apply: (choice) => {
        if (choice.maze !== this.choice.maze) this.#catchUp();
        this.choose({ ...NO_SURGERY, ...choice });
      },
    });
  }

  /** The choice without its tab. */
  get subject() {
    const { tab: _, ...subject } = this.choice;
    return subject;
  }

  /** Null while the chosen one is being looked for. */
  get agent() {
    const [{ run, generation }, found] = [this.choice, this.#found];
    if (run === null) return this.#champion;
    if (found?.run !== run) return null;
    const fits =
      generation === null ? found.step === undefined : found.agent.generation === generation;
    return fits ? found.agent : null;
  }

  /** After a restart, the chosen generation's agent may have fewer units. */
  get surgery() {
    const units = this.agent?.genes.length ?? Infinity;
    const { cut, weakened = 0, silenced } = this.choice;
    return { cut, weakened, silenced: silenced.filter((unit) => unit <= units) };
  }

  /** When the choice has changed, or the agent that it names. @param {() => void} listener */
  onChoice(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Partial<Choice>} change */
  choose(change) {
    this.choice = this.#withinTheRun({ ...this.choice, ...change });
    for (const listener of this.#listeners) listener();
  }

  /** @param {number | null} run @param {number | null} [generation] */
  chooseAgent(run, generation = null) {
    this.choose({ run, generation, ...NO_SURGERY });
  }

  /** Surgery is on this very agent, so it stops following. @param {Partial<Choice>} surgery */
  operate(surgery) {
    const { run, generation } = this.choice;
    const now =
      run === null ? null : (this.agent?.generation ?? this.#lab.snapshot?.runs[run].step);
    this.choose({ ...surgery, generation: generation ?? now });
  }

  /** Silences a unit, or revives it. @param {number} unit */
  toggleUnit(unit) {
    const { silenced } = this.surgery;
    const others = silenced.filter((each) => each !== unit);
    this.operate({ silenced: silenced.includes(unit) ? others : [...others, unit] });
  }

  /** Choosing a maze ends the roaming. @param {Pick<Setting, "maze"> & Partial<Setting>} setting */
  watch({ maze, start = this.choice.start }) {
    this.showings++;
    this.choose({ maze, start, roaming: false });
  }

  nextTrial() {
    const { maze, roaming } = this.choice;
    this.showings++;
    this.#catchUp();
    const movesOn = roaming && !followsOwner();
    this.choose(movesOn ? { maze: ((maze - 1 + ROAMING_STRIDE) % MAZES) + 1 } : {});
  }

  #catchUp() {
    this.#followedTo = this.#lab.snapshot?.runs[this.choice.run ?? 0].step ?? 0;
  }

  /**
   * Keeps an answer true of the chosen agent and its surgery.
   * @template {"trial" | "strategy" | "retest" | "weakening"} Name
   * @param {object} options
   * @param {() => {query: Name, request?: TrialRequest, moment?: number} | null} options.question
   * @param {(answer: Queries[Name]["answer"]) => void} options.show
   * @param {Element[]} options.marks Within one that has `data-about-agent`.
   */
  keepAnswered({ question, show, marks }) {
    const aboutAgent = () => {
      const [asked, agent] = [question(), this.agent];
      /** @type {TrialRequest} */
      const request = { agent, ...this.surgery, ...asked?.request };
      return asked && agent && { ...asked, request, timeless: true };
    };
    const refresh = keepFresh(/** @type {AnyLab} */ (this.#lab), {
      question: aboutAgent,
      show,
      marks,
    });
    this.onChoice(refresh);
    return refresh;
  }

  /** @returns {Question<"best_agent", {}> | null} */
  #agentQuestion() {
    const [{ run, generation }, snapshot] = [this.choice, this.#lab.snapshot];
    if (run === null || !snapshot) return null;
    if (generation !== null) return { query: "best_agent", run, step: generation };
    // While evolution runs, a trial plays to its end. At rest, it is of the generation shown.
    const { step, stopped } = snapshot.runs[run];
    if (!snapshot.seeking && (!snapshot.playing || stopped)) this.#followedTo = step;
    return { query: "best_agent", run, moment: this.#followedTo };
  }

  /** @param {Agent} agent @param {number} run @param {number} [step] */
  #receive(agent, run, step) {
    this.#found = { run, step, agent };
    if (step === undefined || step === agent.generation) return this.choose({});
    const last = count(agent.generation);
    notifyError(`This population stopped at generation ${last}, so that is the one on show`);
    this.choose({ generation: agent.generation });
  }

  /** A restart or a fork can take away the population or the generation. @param {Choice} choice */
  #withinTheRun(choice) {
    const [{ run, generation }, snapshot] = [choice, this.#lab.snapshot];
    if (run === null || !snapshot) return choice;
    const following = { ...choice, generation: null, ...NO_SURGERY };
    if (!snapshot.runs[run]) return { ...following, run: 0 };
    const gone =
      generation !== null &&
      (generation < snapshot.setup.earliest || generation > snapshot.horizon);
    return gone ? following : choice;
  }
}
