/** The socket: requests with replies, events in order, and words for when it is down. */

import { io } from "../vendor/socket.io.js";
import { dismiss, notify } from "./notices.js";
import { unpack } from "./unpack.js";

export const RETRY_WHEN_FULL_MS = 8000;
// Silence is counted in beats and not by the clock, so that a stalled page blames no network.
const BEAT_MS = 500;
const BEATS = { toPing: 3, toWarn: 8, toReconnect: 24, forAnAnswer: 120 };
/** These may rightly take minutes. */
const SLOW_REQUESTS = ["open", "copy", "ask"];

export class RequestError extends Error {
  /**
   * @param {string} message
   * @param {"refused" | "full" | "offline"} kind
   * @param {boolean} [wasSent] If so, and it is offline, the server may have carried it out.
   */
  constructor(message, kind, wasSent = true) {
    super(message);
    this.kind = kind;
    this.wasSent = wasSent;
  }
}

/** @typedef {{resolve: (result: any) => void, reject: (error: Error) => void, due: number}} Waiter */

export class Connection {
  #socket = io({
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    reconnectionDelay: 300,
    reconnectionDelayMax: 3000,
    timeout: 10_000,
  });
  /** @type {Map<number, Waiter>} */
  #pending = new Map();
  #nextId = 0;
  #inOrder = Promise.resolve();
  #beat = 0;
  #heardAt = 0;
  #onChange;

  /**
   * @param {() => void} onConnect Called again after each reconnection.
   * @param {() => void} onChange When `isUp` may have changed.
   */
  constructor(onConnect, onChange) {
    const socket = this.#socket;
    this.#onChange = onChange;
    socket.on("connect", () => {
      this.#heardAt = this.#beat;
      this.#say(null);
      onConnect();
    });
    socket.on("disconnect", () => {
      this.#say("The connection dropped. Reconnecting…");
      // After the replies that have come, and are still being unpacked.
      const unanswered = [...this.#pending.keys()];
      this.#inOrder = this.#inOrder.then(() => {
        for (const id of unanswered) this.#take(id)?.reject(offline(true));
      });
    });
    socket.on("connect_error", (error) => {
      this.#say(`${socket.active ? "The server cannot be reached" : error.message}. Reconnecting…`);
      if (!socket.active) setTimeout(() => socket.connect(), RETRY_WHEN_FULL_MS);
    });
    socket.onAny(() => {
      const wasUp = this.isUp;
      this.#heardAt = this.#beat;
      if (!wasUp) this.#say(null);
    });
    setInterval(() => this.#listenForLife(), BEAT_MS);
    // A page in the back/forward cache should not hold a run awake.
    addEventListener("pagehide", () => socket.disconnect());
    addEventListener("pageshow", (event) => event.persisted && socket.connect());
    this.on("reply", ({ id, result, error, full }) => {
      const waiting = this.#take(id);
      if (error) waiting?.reject(new RequestError(error, full ? "full" : "refused"));
      else waiting?.resolve(result);
    });
  }

  get isUp() {
    return this.#socket.connected && this.#beat - this.#heardAt < BEATS.toWarn;
  }

  /**
   * @param {string} event
   * @param {(message: any) => void} handler
   */
  on(event, handler) {
    this.#socket.on(event, (packed, acknowledge) => {
      const message = unpack(packed);
      // Unpacking is asynchronous, and a small message must not overtake a large one.
      this.#inOrder = this.#inOrder
        .then(async () => handler(await message))
        .catch(reportError)
        .then(() => acknowledge?.());
    });
  }

  /**
   * @param {string} event
   * @param {object} [payload]
   * @returns {Promise<any>}
   */
  request(event, payload = {}) {
    if (!this.isUp) return Promise.reject(offline(false));
    const id = this.#nextId++;
    const due = SLOW_REQUESTS.includes(event) ? Infinity : this.#beat + BEATS.forAnAnswer;
    this.#socket.emit(event, { ...payload, id });
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject, due }));
  }

  #listenForLife() {
    if (!this.#socket.connected) return;
    const silence = ++this.#beat - this.#heardAt;
    if (silence === BEATS.toPing) this.#socket.emit("ping");
    if (silence === BEATS.toWarn) this.#say("The connection has gone silent. Reconnecting…");
    const overdue = [...this.#pending.values()].some(({ due }) => due < this.#beat);
    if (silence >= BEATS.toReconnect || overdue) this.#socket.disconnect().connect();
  }

  /** @param {number} id */
  #take(id) {
    const waiting = this.#pending.get(id);
    this.#pending.delete(id);
    return waiting;
  }

  /** @param {string | null} problem */
  #say(problem) {
    if (problem) notify("connection", problem, { tone: "warning" });
    else dismiss("connection");
    this.#onChange();
  }
}

/** @param {boolean} wasSent */
export const offline = (wasSent) => new RequestError("The connection is down", "offline", wasSent);
