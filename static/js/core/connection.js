/** The socket: requests with replies, events in order, and words for when it is down. */

import { io } from "../../vendor/socket.io.js";
import { dismiss, notify } from "./notices.js";
import { unpack } from "./unpack.js";

export const RETRY_WHEN_FULL_MS = 8000;

export class RequestError extends Error {
  /**
   * @param {string} message
   * @param {"refused" | "full" | "offline"} kind
   */
  constructor(message, kind) {
    super(message);
    this.kind = kind;
  }
}

export class Connection {
  #socket = io({
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    reconnectionDelay: 300,
    reconnectionDelayMax: 3000,
  });
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #pending = new Map();
  #nextId = 0;
  #inOrder = Promise.resolve();

  /** @param {() => void} onConnect Called again after each reconnection. */
  constructor(onConnect) {
    const socket = this.#socket;
    socket.on("connect", () => {
      dismiss("connection");
      onConnect();
    });
    socket.on("disconnect", () => {
      notify("connection", "The connection dropped. Reconnecting…", { tone: "warning" });
      for (const { reject } of this.#pending.values()) reject(offline());
      this.#pending.clear();
    });
    socket.on("connect_error", (error) => {
      const reason = socket.active ? "The server cannot be reached" : error.message;
      notify("connection", `${reason}. Reconnecting…`, { tone: "warning" });
      if (!socket.active) setTimeout(() => socket.connect(), RETRY_WHEN_FULL_MS);
    });
    // A page in the back/forward cache should not hold a run awake.
    addEventListener("pagehide", () => socket.disconnect());
    addEventListener("pageshow", (event) => event.persisted && socket.connect());
    this.on("reply", ({ id, result, error, full }) => {
      const waiting = this.#pending.get(id);
      this.#pending.delete(id);
      if (error) waiting?.reject(new RequestError(error, full ? "full" : "refused"));
      else waiting?.resolve(result);
    });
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
    if (!this.#socket.connected) return Promise.reject(offline());
    const id = this.#nextId++;
    this.#socket.emit(event, { ...payload, id });
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }
}

const offline = () => new RequestError("Not connected", "offline");
