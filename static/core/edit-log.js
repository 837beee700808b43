/** Each edit is made once, or reported as not made; and what a server has lost can be redone. */

import { RequestError } from "./connection.js";
import { count, words } from "./format.js";
import { randomName } from "./identity.js";
import { entry, forkedFrom, remember } from "./my-runs.js";
import { dismiss, notify } from "./notices.js";

/** @import { Lab } from "./lab.js" */
/** @import { KnownEdit } from "./my-runs.js" */
/** @import { Welcome } from "./types.js" */

/** Fewer than the server keeps receipts for. */
const KEPT_EDITS = 150;
const REDO_INTERVAL_MS = 50;

export class EditLog {
  #lab;

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  /** @param {KnownEdit["event"]} event @param {object} payload */
  async send(event, payload) {
    const { key } = this.#lab;
    /** @type {KnownEdit} */
    const edit = { receipt: randomName(), event, payload };
    if (!key) return this.#lab.request(event, payload);
    note(key, edit);
    try {
      const result = await this.#lab.request(event, { ...payload, receipt: edit.receipt });
      note(key, edit, { remove: true });
      // A fork or a restart may have given the run another key meanwhile.
      note(result.key ?? this.#lab.key, { ...edit, clock: result.clock });
      return result;
    } catch (error) {
      const isOpen = error instanceof RequestError && error.kind === "offline" && error.wasSent;
      if (!isOpen) note(key, edit, { remove: true });
      throw error;
    }
  }

  /**
   * Compares what the server has with what this browser knew.
   * @param {string | null} wantedKey
   * @param {Welcome} welcome
   */
  reconcile(wantedKey, { key, horizon = 0, receipts = [], isCopy }) {
    const known = entry(wantedKey);
    if (!known || !key || isCopy) return;
    // A fresh start from the address holds the edits. The original of a lost fork does not.
    const isOriginal = key === forkedFrom(wantedKey);
    const forkedAt = known.edits?.[0]?.clock ?? 0;
    const before =
      (isOriginal && entry(key)?.edits?.filter((e) => Number(e.clock) <= forkedAt)) || [];
    const edits = key === wantedKey || isOriginal ? [...before, ...(known.edits ?? [])] : [];
    const missing = edits.filter(({ receipt }) => !receipts.includes(receipt));
    const made = edits.filter((edit) => !missing.includes(edit));
    const lostEdits = missing.filter(({ clock }) => clock !== undefined);
    const step = known.horizon ?? 0;
    const lost = step > horizon || lostEdits.length ? { step, edits: lostEdits } : known.lost;
    remember(key, { edits: made, lost, horizon, ...(!isOriginal && { previous: known.previous }) });
    if (lost) this.#offerRedo(key, horizon, lost);
    this.#reportUnmade(missing.filter(({ clock }) => clock === undefined));
  }

  /** @param {KnownEdit[]} edits */
  #reportUnmade(edits) {
    if (!edits.length) return;
    const onClick = async () => {
      dismiss("unmade");
      for (const { event, payload } of edits) await this.#lab.command(event, payload);
    };
    dismiss("unmade");
    notify("unmade", `Not applied, because the connection broke: ${listOf(edits)}.`, {
      tone: "warning",
      offers: [{ label: "Apply now", onClick }],
    });
  }

  /** @param {string} key @param {number} horizon @param {{step: number, edits: KnownEdit[]}} lost */
  #offerRedo(key, horizon, { step, edits }) {
    const lab = this.#lab;
    const at = (/** @type {number} */ when) => `${lab.model.stepName} ${count(when)}`;
    const close = () => {
      remember(key, { lost: null });
      dismiss("lost");
    };
    const went = step > horizon ? `went back from ${at(step)} to ${at(horizon)}` : "went back";
    const without = edits.length ? `, and lost ${listOf(edits)}` : "";
    const onClick = () => {
      close();
      this.#redo(edits, step);
    };
    lab.request("pause").catch(() => {});
    dismiss("lost");
    notify("lost", `The server had not saved the latest of this run. It ${went}${without}.`, {
      tone: "warning",
      offers: [{ label: edits.length ? "Redo the edits" : `Go to ${at(step)}`, onClick }],
      onClose: close,
    });
  }

  /** @param {KnownEdit[]} edits @param {number} lastStep */
  async #redo(edits, lastStep) {
    const lab = this.#lab;
    await lab.command("pause");
    for (const { event, payload, clock = 0 } of edits) {
      if (!(await lab.command("seek", { step: 0, ticks: clock }))) return;
      await lab.when(({ seeking, runs }) => !seeking && hasReached(runs, clock));
      if (!(await lab.command(event, payload))) return;
      await new Promise((resume) => setTimeout(resume, REDO_INTERVAL_MS));
    }
    if (lastStep > (lab.snapshot?.step ?? 0)) await lab.command("seek", { step: lastStep });
  }
}

/** @param {{clock: number, stopped: string | null}[]} runs @param {number} clock */
const hasReached = (runs, clock) => runs.every((run) => run.clock === clock || run.stopped);

/** @param {string} key @param {KnownEdit} edit */
function note(key, edit, { remove = false } = {}) {
  const others = (entry(key)?.edits ?? []).filter(({ receipt }) => receipt !== edit.receipt);
  remember(key, { edits: remove ? others : [...others, edit].slice(-KEPT_EDITS) });
}

/** @param {KnownEdit[]} edits */
function listOf(edits) {
  const names = edits.slice(0, 3).map(({ payload: { action, changes } }) =>
    action
      ? words(action).toLowerCase()
      : Object.entries(changes)
          .map(([name, value]) => `${words(name).toLowerCase()} = ${String(value).slice(0, 20)}`)
          .join(", "),
  );
  const some = `${names.join("; ")}${edits.length > names.length ? "; …" : ""}`;
  return `${edits.length === 1 ? "an edit" : `${edits.length} edits`} (${some})`;
}
