/** Whose mind is being read, in which maze, and what surgery it has had. */

import { notifyError } from "../core/notices.js";
import { Ancestors } from "./ancestors.js";
import { MAZES } from "./types.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { View } from "../core/types.js" */
/** @import { Agent, Atlas, Setting, Trial } from "./types.js" */

const CHAMPION = "/static/data/rooms-champion.json";
/** The source's third case, its longest chain of thought. */
const FIRST_MAZE = 7;
/** Coprime to `MAZES`, so roaming visits them all, with new colours each time. */
const ROAMING_STRIDE = 17;

export class Reading {
  /** The population, or null for the shipped champion. @type {number | null} */
  run = null;
  /** Null follows the population as it evolves. @type {number | null} */
  generation = null;
  /** @type {Agent | null} */
  agent = null;
  surgery = { cut: false, silenced: /** @type {number[]} */ ([]) };
  /** @type {Setting} */
  setting = { maze: FIRST_MAZE, start: "intro" };
  /** Whether each trial is followed by one in another maze. */
  roaming = true;
  /** Whether the agent on show is yet to be replaced by the one that was chosen. */
  searching = false;
  /** @type {Trial | null} */
  trial = null;
  /** @type {Atlas | null} */
  #atlas = null;
  #due = { agent: true, patient: true, trial: true };
  #loading = false;
  #events = new EventTarget();
  #lab;

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.ancestors = new Ancestors(lab);
    lab.onOpen(() => this.#load());
    lab.onSetup((view) => this.#keepToTheRun(view));
    lab.onFrame(() => this.#follow());
  }

  /** When another agent is wanted, and whenever a trial has come, or has failed to.
   * @param {() => void} listener */
  onChoice(listener) {
    this.#events.addEventListener("choice", listener);
  }

  /** When the agent or its surgery has changed. @param {() => void} listener */
  onPatient(listener) {
    this.#events.addEventListener("patient", listener);
  }

  /** @param {(trial: Trial) => void} listener */
  onTrial(listener) {
    this.#events.addEventListener("trial", () => this.trial && listener(this.trial));
  }

  /** @param {number | null} run @param {number | null} [generation] */
  choose(run, generation = null) {
    Object.assign(this, { run, generation, surgery: { cut: false, silenced: [] } });
    this.#setSearching(true);
    this.#load({ agent: true });
  }

  /** Surgery is on this very agent, so it stops following. @param {Partial<Reading["surgery"]>} change */
  operate(change) {
    if (!this.agent || this.searching) return;
    if (this.run !== null) this.generation ??= this.agent.generation;
    this.surgery = { ...this.surgery, ...change };
    this.#load({ patient: true });
  }

  /** Silences a unit, or revives it. @param {number} unit */
  toggleUnit(unit) {
    const { silenced } = this.surgery;
    const others = silenced.filter((each) => each !== unit);
    this.operate({ silenced: silenced.includes(unit) ? others : [...others, unit] });
  }

  /** Choosing a maze ends the roaming. @param {Partial<Setting>} change */
  watch({ maze, start = this.setting.start }) {
    this.roaming &&= maze === undefined;
    this.setting = { maze: maze ?? this.setting.maze, start };
    this.#load();
  }

  nextTrial() {
    if (this.roaming) this.setting.maze = ((this.setting.maze - 1 + ROAMING_STRIDE) % MAZES) + 1;
    this.#load({ agent: this.#outdated });
  }

  /** Asks about the agent as it now is. @param {string} query @param {object} [request] */
  ask(query, request) {
    return this.#lab.ask(query, { agent: this.agent, ...this.surgery, ...request });
  }

  async atlas() {
    this.#atlas ??= await this.#lab.ask("mazes", {});
    return this.#atlas;
  }

  get #outdated() {
    const following = this.run !== null && this.generation === null;
    return following && this.agent?.generation !== this.#lab.view?.runs[this.run ?? 0]?.step;
  }

  /** While evolution runs, a trial plays to its end. At rest, it is of the generation shown. */
  #follow() {
    const view = this.#lab.view;
    if (!view || view.seeking || this.#loading || !this.#outdated) return;
    if (!view.playing || view.runs[this.run ?? 0].stopped) this.#load({ agent: true });
  }

  /** A restart or a fork can take away the generation that the agent came from. @param {View} view */
  #keepToTheRun({ runs, setup, horizon }) {
    if (this.run === null) return;
    const run = runs[this.run];
    const same =
      setup.seed === this.agent?.seed && run?.parameters.lobectomy === this.agent.lobectomy;
    const kept = this.generation !== null && this.generation <= horizon && horizon > 0;
    if (!same || !kept) this.choose(run ? this.run : 0);
  }

  /** One request at a time, so that answers cannot cross.
   * @param {{agent?: boolean, patient?: boolean}} [due] What is stale, besides the trial. */
  async #load(due = {}) {
    const all = this.#due;
    all.agent ||= Boolean(due.agent);
    all.patient ||= all.agent || Boolean(due.patient);
    all.trial = true;
    if (this.#loading) return;
    this.#loading = true;
    let answered = true;
    while (answered && all.trial) answered = await this.#loadNext();
    this.#loading = false;
    this.#setSearching(false);
    if (answered) this.#follow();
  }

  /** @param {boolean} searching */
  #setSearching(searching) {
    this.searching = searching;
    this.#events.dispatchEvent(new Event("choice"));
  }

  async #loadNext() {
    const due = this.#due;
    if (due.agent) {
      due.agent = false;
      const agent = await this.#fetchAgent();
      if (due.agent) return true;
      this.agent = agent ?? this.agent;
      if (this.generation !== null) this.generation = agent?.generation ?? null;
      due.agent = !agent;
      return Boolean(agent);
    }
    if (due.patient) this.#events.dispatchEvent(new Event("patient"));
    due.patient = due.trial = false;
    const trial = await this.ask("trial", this.setting);
    if (trial && !due.trial) {
      this.trial = trial;
      this.#events.dispatchEvent(new Event("trial"));
    }
    return Boolean(trial);
  }

  /** @returns {Promise<Agent | null>} */
  async #fetchAgent() {
    const { run, generation } = this;
    if (run !== null && generation !== null) return this.ancestors.best({ run, generation });
    if (run !== null) return this.#lab.ask("best_agent", {}, { run });
    try {
      return await (await fetch(CHAMPION)).json();
    } catch {
      notifyError("The shipped champion could not be loaded");
      return null;
    }
  }
}
