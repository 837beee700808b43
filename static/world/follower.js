/** The chosen agent, and the server's latest word on it. `sim/world/inspection.py` answers. */

import { byId } from "../core/dom.js";
import { keepFresh } from "../core/fresh.js";
import { viewPart } from "./types.js";

/** @import { Lab, Pace, Queries, Report, Snapshot } from "./types.js" */

/** Well within the server's limit on messages. */
const ASK_INTERVAL_MS = 70;
/** A life is over in seconds at the usual speed. */
const WATCHING_SPEED = 2;

/** Its events are "choice", "report" and "view". */
export class Follower extends EventTarget {
  run = 0;
  /** @type {number | null} */
  id = null;
  /** @type {Report | null} */
  report = null;
  /** The latest report in which it lived. @type {Report | null} */
  lastAlive = null;
  /** Kept here, since the model soon forgets the dead. @type {Report["death"]} */
  #death;
  /** Whether the view moves with the agent. */
  keepsInView = false;
  #choices = 0;
  /** Rises with each choice, so that the same agent chosen twice is asked about again. */
  #follows = 0;
  #refresh;
  /** @type {Pace | null} */
  #slowedFrom = null;
  #chosenAt = { seed: 0, tick: 0 };
  #lab;

  /** @param {Lab} lab */
  constructor(lab) {
    super();
    this.#lab = lab;
    lab.onSetup((snapshot) => this.#keepToTheRun(snapshot));
    this.#refresh = keepFresh(lab, {
      question: () => {
        const { id, run } = this;
        const moment = [lab.snapshot?.runs[run]?.clock, this.#follows];
        return id === null ? null : { query: "agent", request: { id }, run, moment };
      },
      show: (report) => this.#receive(report),
      marks: [byId("agent-details")],
      restMs: ASK_INTERVAL_MS,
    });
    viewPart("agent", {
      read: () => {
        const { run, id, keepsInView } = this;
        return { run, id, keepsInView, slowedFrom: this.#slowedFrom };
      },
      apply: ({ run, id, keepsInView, slowedFrom }) => {
        if (!lab.snapshot?.runs[run]) return;
        if (run !== this.run || id !== this.id) this.#choose(run, id);
        this.keepInView(keepsInView);
        this.#slowedFrom = slowedFrom;
      },
    });
  }

  /**
   * Chooses the agent that a query names, unless the visitor has chosen otherwise meanwhile.
   * @template {"nearest_agent" | "next_agent"} Name
   * @param {Name} query @param {Queries[Name]["request"]} request
   */
  async find(query, request, run = this.run) {
    const choice = ++this.#choices;
    const id = (await this.#lab.ask(query, request, { run }))?.id ?? null;
    if (id !== null && choice === this.#choices) this.follow(id, run);
  }

  /**
   * From a meadow where all are dead, it goes to another.
   * @param {"older" | "younger"} towards @param {number | null} from Null is older than all.
   */
  turn(towards, from = this.id) {
    const peopled = this.#lab.snapshot?.runs.map(({ metrics }) => metrics.agents > 0) ?? [];
    const run = peopled[this.run] ? this.run : peopled.indexOf(true);
    const id = run === this.run ? (from ?? -1) : -1;
    if (run >= 0) this.find("next_agent", { towards, id }, run);
  }

  /** @param {number} id */
  follow(id, run = this.run) {
    const speed = this.#lab.snapshot?.speed ?? Infinity;
    if (this.id === null && this.#lab.owner && speed > WATCHING_SPEED) {
      this.#slowedFrom = { speed: this.#lab.snapshot?.speed ?? null };
      this.#lab.command("speed", { speed: WATCHING_SPEED });
    }
    this.#choose(run, id);
  }

  /** Gives back the speed too, unless the visitor has set another meanwhile. */
  release() {
    const speed = this.#lab.owner ? this.#slowedFrom?.speed : undefined;
    // The view has the usual speed still, if the slowing is on its way.
    if (
      speed !== undefined &&
      [WATCHING_SPEED, speed].includes(this.#lab.snapshot?.speed ?? null)
    ) {
      this.#lab.command("speed", { speed });
    }
    this.#slowedFrom = null;
    this.#choose(this.run, null);
  }

  /** @param {boolean} keepsInView */
  keepInView(keepsInView) {
    if (keepsInView === this.keepsInView) return;
    this.keepsInView = keepsInView;
    this.dispatchEvent(new Event("view"));
  }

  /** A restart or a fork can take away the agent's whole life. @param {Snapshot} snapshot */
  #keepToTheRun({ runs, setup, horizon }) {
    const { seed, tick } = this.#chosenAt;
    this.#forgetAfter(runs[this.run]?.step ?? -1);
    if (this.run < runs.length && setup.seed === seed && tick <= horizon) return;
    if (this.run >= runs.length) this.run = 0;
    if (this.id === null) return;
    if (runs.some(({ metrics }) => metrics.agents)) this.turn("younger", null);
    else this.release();
  }

  /** @param {number} run @param {number | null} id */
  #choose(run, id) {
    const { snapshot } = this.#lab;
    if (snapshot) this.#chosenAt = { seed: snapshot.setup.seed, tick: snapshot.step };
    this.#choices++;
    this.#follows++;
    this.#forgetAfter(-1);
    Object.assign(this, { run, id, report: null });
    this.keepInView(id !== null);
    this.dispatchEvent(new Event("choice"));
    this.#refresh();
  }

  /** An edit may have made another future. @param {number} tick */
  #forgetAfter(tick) {
    if (this.#death && this.#death.tick > tick) this.#death = undefined;
    if (this.lastAlive && this.lastAlive.tick > tick) this.lastAlive = null;
  }

  /** @param {Report} report */
  #receive(report) {
    if (report.life) this.lastAlive = report;
    this.#death = report.death ?? this.#death;
    const isDead = !report.life && !report.unborn;
    this.report = isDead ? { ...report, death: this.#death } : report;
    this.dispatchEvent(new Event("report"));
  }
}
