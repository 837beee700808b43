/** A tab's experiment, as a model's page sees it. `openLab` in page.js makes one. */

import { ownerKey, rememberKey } from "./address.js";
import { Connection, offline, RETRY_WHEN_FULL_MS, RequestError } from "./connection.js";
import { reducedMotion } from "./dom.js";
import { EditLog } from "./edit-log.js";
import { count } from "./format.js";
import { Histories } from "./histories.js";
import { identity } from "./identity.js";
import { addressOf, entry, forkedFrom, remember } from "./my-runs.js";
import { dismiss, notify, notifyError } from "./notices.js";

/** @import { Frame, ModelDescription, Progress, RunFrame, Setup, Status, Values, Welcome } from "./types.js" */
/** @typedef {{frame: any, queries: any, actions: any}} AnyModel Its `types.js` says more. */
/** @template {AnyModel} [Model=any]
 * @typedef {Omit<RunFrame, "metrics" | "frame"> &
 *   {parameters: Values, metrics: Record<string, number>, frame: Model["frame"]}} RunSnapshot */
/** One moment of the experiment. @template {AnyModel} [Model=any]
 * @typedef {Omit<Frame, "runs"> & {setup: Setup, runs: RunSnapshot<Model>[]}} Snapshot */
/** @template Detail @typedef {(listener: (detail: Detail) => void) => void} On */

/** Sending one of these twice does no harm, so it is sent again if its answer was lost. */
const REPEATABLE = ["play", "pause", "speed"];
const DOUBLE_CLICK_MS = 600;

/** @template {AnyModel} [Model=any] */
export class Lab {
  /** The latest moment, or null before the first. @type {Snapshot<Model> | null} */
  snapshot = null;
  /** @type {Status | null} */
  status = null;
  /** The experiment's name in downloads. */
  id = "";
  /** The owner's secret. Watchers have none: they may look and ask, but not control.
   * @type {string | null} */
  key = null;
  /** Rises with every edit and restart, after which the same step has other answers. */
  edition = 0;
  /** Whether a new experiment waits for Play. */
  startsPaused = reducedMotion.matches;
  /** @type {Setup | null} */
  #setup = null;
  #events = new EventTarget();
  #connection = new Connection(
    () => this.#open(),
    () => this.#announce("connection", null),
  );
  #edits = new EditLog(this);
  /** False while a connection has yet to find the run, and once it is taken away. */
  isOpen = false;
  /** Commands whose answers a broken connection took with it. @type {[string, object][]} */
  #inDoubt = [];
  #histories;
  #restartedAt = -Infinity;
  /** @type {Set<Promise<unknown>>} */
  #unanswered = new Set();

  /** Up to 30 times a second. @type {On<Snapshot<Model>>} */
  onFrame = this.#on("frame");
  /** Before the first frame with new parameters, seed or edits. @type {On<Snapshot<Model>>} */
  onSetup = this.#on("setup");
  /** When `history` has more to give. @type {On<void>} */
  onHistory = this.#on("history");
  /** When `id` and `owner` are known, or have changed. @type {On<void>} */
  onOpen = this.#on("open");
  /** @type {On<Status>} */
  onStatus = this.#on("status");
  /** When `isConnected` may have changed. @type {On<void>} */
  onConnection = this.#on("connection");
  /** When the server has taken the run away from this tab. @type {On<string>} */
  onDismissed = this.#on("dismissed");
  /** Before the run on show may be replaced, or the page closed. @type {On<void>} */
  onLeaving = this.#on("leaving");
  /** @type {On<Progress>} */
  onProgress = this.#on("progress");

  /** @param {ModelDescription} model */
  constructor(model) {
    this.model = model;
    this.#histories = new Histories(
      model.metrics,
      (known) => this.request("history", { known }).catch(() => null),
      () => this.#announce("history", null),
    );
    this.#connection.on("setup", (setup) => {
      this.#setup = setup;
    });
    this.#connection.on("status", (status) => {
      this.status = status;
      this.#announce("status", status);
    });
    this.#connection.on("frame", (frame) => this.#receive(frame));
    this.#connection.on("progress", (progress) => this.#announce("progress", progress));
    this.#connection.on("notice", ({ text, tone = "warning" }) => {
      dismiss("server");
      notify("server", text, { tone });
    });
    this.#connection.on("dismissed", ({ reason }) => {
      this.isOpen = false;
      this.#announce("connection", null);
      this.#announce("dismissed", reason);
    });
    addEventListener("pagehide", () => this.prepareToLeave(), { capture: true });
  }

  get owner() {
    return this.key !== null;
  }

  /** Whether what is on show is live. */
  get isConnected() {
    return this.isOpen && this.#connection.isUp;
  }

  prepareToLeave() {
    this.#announce("leaving", null);
  }

  /**
   * One metric, or "step", at each recorded step up to the moment shown. NaN is undefined.
   * @param {number} run
   * @param {string} metric
   */
  history(run, metric, { withFuture = false } = {}) {
    return this.#histories.column(run, metric, withFuture);
  }

  /**
   * Sets live parameters, in one run or in all.
   * @param {Values} changes
   * @param {number} [run]
   */
  change(changes, run) {
    return this.command("change", { changes, run });
  }

  /**
   * Applies one of the model's `@action`s, to one run or to all.
   * @template {keyof Model["actions"]} Name
   * @param {Name} action
   * @param {Model["actions"][Name]} request
   * @param {number} [run]
   */
  act(action, request, run) {
    return this.command("act", { action, arguments: request, run });
  }

  /**
   * Starts again. `runs` gives each new run's parameters; what is left out stays as it is.
   * `table` is CSV for the model to take its data from, and `reading` corrects how it is read.
   * @param {{seed?: number, runs?: Values[], table?: Blob | string, reading?: Values}} [settings]
   */
  async restart({ table, reading, ...settings } = {}) {
    if (table === undefined) return this.command("restart", settings);
    const { token, problem } = await this.readTable(table, reading);
    if (problem) notifyError(problem);
    return !problem && this.command("restart", { ...settings, table: token });
  }

  /**
   * How the model reads a table, without starting on it.
   * @param {Blob | string} table
   * @param {Values} [reading]
   * @returns {Promise<{token?: string, preview?: any, problem: string | null}>}
   */
  async readTable(table, reading = {}) {
    const query = new URLSearchParams(Object.entries(reading).map(([k, v]) => [k, String(v)]));
    try {
      const address = `/experiments/tables/${this.model.name}?${query}`;
      const answer = await (await fetch(address, { method: "POST", body: table })).json();
      return { ...answer, problem: answer.error ?? answer.problem };
    } catch {
      return { problem: "The table could not be sent to the server" };
    }
  }

  /**
   * Asks one of the model's `@query`s, now or as of an earlier step. Null if there is no answer.
   * @template {keyof Model["queries"]} Name
   * @param {Name} query
   * @param {Model["queries"][Name]["request"]} request
   * @param {{run?: number, step?: number}} [of]
   * @returns {Promise<Model["queries"][Name]["answer"] | null>}
   */
  ask(query, request, of = {}) {
    return this.request("ask", { query, arguments: request, ...of }).catch(showRefusal);
  }

  /**
   * Sends "play", "pause", "step", "seek", "speed" and so on, and says whether it was carried out.
   * A refusal is shown to the visitor.
   * @param {string} event
   * @param {object} [payload]
   */
  async command(event, payload = {}) {
    const isEdit = event === "change" || event === "act";
    const mayFork = isEdit && this.snapshot && this.snapshot.step < this.snapshot.horizon;
    if (event === "restart" || mayFork) this.prepareToLeave();
    try {
      const result = await (isEdit
        ? this.#edits.send(event, payload)
        : this.request(event, payload));
      dismiss("error");
      if (result?.key) this.#replaceRun(result, isEdit);
      return true;
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (error.kind !== "offline") notifyError(error.message);
      else if (!error.wasSent) notifyError("That was not applied: the connection is down.");
      else if (!isEdit) this.#inDoubt.push([event, payload]);
      // So that a control which has moved by itself shows the truth again.
      if (isEdit && this.snapshot) this.#announce("setup", this.snapshot);
      return false;
    }
  }

  /**
   * Like `command`, but gives the reply, and leaves a `RequestError` to the caller.
   * @param {string} event
   * @param {object} [payload]
   */
  request(event, payload) {
    if (!this.isOpen && !["open", "cancel"].includes(event)) return Promise.reject(offline(false));
    const reply = this.#connection.request(event, payload);
    const forget = () => this.#unanswered.delete(reply);
    this.#unanswered.add(reply);
    reply.then(forget, forget);
    return reply;
  }

  /** Once every request made so far has its answer. */
  settled() {
    return Promise.allSettled(this.#unanswered);
  }

  /**
   * Once the moment shown passes a test.
   * @param {(snapshot: Snapshot<Model>) => boolean} test
   * @returns {Promise<void>}
   */
  when(test) {
    return new Promise((resolve) => {
      const check = () => {
        if (!this.snapshot || !this.id || !test(this.snapshot)) return;
        for (const type of ["frame", "open"]) this.#events.removeEventListener(type, check);
        resolve();
      };
      for (const type of ["frame", "open"]) this.#events.addEventListener(type, check);
      check();
    });
  }

  async takeCopy() {
    const welcome = await this.request("copy").catch(showRefusal);
    if (!welcome) return;
    history.pushState({ watched: this.id }, "", location.pathname);
    this.#enter(welcome);
  }

  async #open(query = Object.fromEntries(new URLSearchParams(location.search))) {
    this.isOpen = false;
    this.#histories.clear();
    const [key, model] = [ownerKey(), this.model.name];
    try {
      const request = { model, query, key, playing: !this.startsPaused, ...identity() };
      /** @type {Welcome} */
      const welcome = await this.request("open", { ...request, forkedFrom: forkedFrom(key) });
      if (welcome.model !== model) return location.replace(`/${welcome.model}${location.search}`);
      dismiss("full");
      this.isOpen = true;
      this.#edits.reconcile(key, welcome);
      this.#enter(welcome);
      this.#settleDoubts();
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (error.kind === "offline") return;
      if (error.kind === "full") {
        notify("full", `${error.message}. Trying again shortly…`, { tone: "warning" });
        setTimeout(() => this.isConnected || this.#open(query), RETRY_WHEN_FULL_MS);
      } else if (Object.keys(query).length || key) {
        notify("address", `${error.message}. This is a default run instead.`, { tone: "error" });
        history.replaceState(null, "", location.pathname);
        this.#open({});
      } else notifyError(error.message);
    }
  }

  /** @param {Pick<Welcome, "key" | "id">} names */
  #enter({ key, id }) {
    [this.id, this.key, this.isOpen] = [id, key, true];
    if (key !== null) rememberKey(key);
    this.#announce("open", null);
    this.#announce("connection", null);
  }

  #settleDoubts() {
    for (const [event, payload] of this.#inDoubt.splice(0)) {
      if (REPEATABLE.includes(event)) this.request(event, payload).catch(showRefusal);
      else if (event === "restart") notifyError("The connection broke before the restart.");
      else if (event === "end_link") this.command(event);
    }
  }

  /** The old key keeps the run as it was. @param {{key: string, id: string}} names @param {boolean} isFork */
  #replaceRun(names, isFork) {
    const original = entry(this.key);
    const cause = isFork ? "the fork" : "the restart";
    // A double click makes a run that nobody saw, and Undo leads past it.
    const isFleeting = !isFork && performance.now() - this.#restartedAt < DOUBLE_CLICK_MS;
    const previous =
      (isFleeting && original?.previous) || (original && { key: original.key, cause });
    if (previous) remember(names.key, { previous });
    this.#restartedAt = isFork ? -Infinity : performance.now();
    for (const outdated of ["server", "run", "address", "lost", "unmade"]) dismiss(outdated);
    this.#enter(names);
    if (!isFork || !original) return;
    remember(original.key, { listed: true });
    const moment = `${this.model.stepName} ${count(this.snapshot?.step ?? 0)}`;
    notify("run", `You changed the past, so the run has forked at ${moment}.`, {
      offers: [{ label: "Open the original", href: addressOf(original) }],
    });
  }

  /** @param {Frame} frame */
  #receive(frame) {
    const setup = this.#setup;
    if (!setup) return;
    const runs = frame.runs.map((run, index) => ({
      ...run,
      parameters: setup.parameters[index],
      metrics: Object.fromEntries(this.model.metrics.map((name, i) => [name, run.metrics[i]])),
    }));
    const [snapshot, isNew] = [{ ...frame, setup, runs }, setup !== this.snapshot?.setup];
    this.snapshot = snapshot;
    this.edition += Number(isNew);
    if (isNew) this.#announce("setup", snapshot);
    this.#histories.note(snapshot);
    this.#announce("frame", snapshot);
  }

  /** @param {string} type @returns {On<any>} */
  #on(type) {
    return (listener) =>
      this.#events.addEventListener(type, (e) => listener(/** @type {CustomEvent} */ (e).detail));
  }

  /**
   * @param {string} type
   * @param {unknown} detail
   */
  #announce(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

/** @param {unknown} error */
function showRefusal(error) {
  if (!(error instanceof RequestError)) throw error;
  if (error.kind !== "offline") notifyError(error.message);
  return null;
}
