/**
 * What a page shows of a run: its tab, its camera, the agent followed. The model's `view_type`
 * declares the parts. A reload, a replay link and every watcher get the owner's view.
 */

import { RequestError } from "./connection.js";
import { byId } from "./dom.js";

/** @import { Lab } from "./lab.js" */
/**
 * @template Value
 * @typedef {object} Part
 * @property {() => Value} read Plain JSON, which holds choices and nothing that moves by itself.
 * @property {(value: Value) => void} apply It comes after a frame, and must not edit the run.
 *   The value fits the `view_type`, but may name what this run does not have.
 * @property {() => boolean} [isReady] False while it can be neither read nor applied.
 */

const CHECK_INTERVAL_MS = 200;
/** A change this soon after the visitor's own input is taken to be theirs. */
const BY_HAND_MS = 600;

/** @type {Map<string, Part<any>>} */
const parts = new Map();
let following = false;

/**
 * Parts are applied in the order declared.
 * @template Value
 * @param {string} name
 * @param {Part<Value>} part
 */
export function viewPart(name, part) {
  parts.set(name, part);
}

/** @param {Part<unknown>} part */
const isReady = (part) => part.isReady?.() ?? true;

export const readView = () =>
  Object.fromEntries(
    [...parts].filter(([, part]) => isReady(part)).map(([name, part]) => [name, part.read()]),
  );

/** Keeps a measure short in a link. @param {number} value */
export const toHundredths = (value) => Math.round(100 * value) / 100;

/** Whether the view is somebody else's, so that the page should not change it by itself. */
export const followsOwner = () => following;

/** @param {Record<string, unknown>} view @returns {boolean} False if some part has to wait. */
function applyView(view) {
  for (const [name, part] of parts) {
    const value = view[name] ?? null;
    if (value === null) continue;
    if (!isReady(part)) return false;
    if (JSON.stringify(value) !== JSON.stringify(part.read())) part.apply(value);
  }
  return true;
}

/** A refusal means that the parts and the `view_type` disagree. @param {unknown} error */
function reportRefusal(error) {
  if (!(error instanceof RequestError) || error.kind === "refused") reportError(error);
}

/** @param {Lab} lab */
export function mountView(lab) {
  const follow = byId("follow-owner");
  let [started, inputAt, checkedAt, last, applied] = [false, -Infinity, 0, "", ""];
  for (const type of ["pointermove", "pointerup", "wheel", "keydown", "input", "click"]) {
    const note = (/** @type {Event} */ event) => {
      const hovers = event instanceof PointerEvent && type === "pointermove" && !event.buttons;
      if (event.isTrusted && !hovers && event.target !== follow) inputAt = performance.now();
    };
    addEventListener(type, note, { capture: true, passive: true });
  }

  /** @param {boolean} isFollowing */
  function setFollowing(isFollowing) {
    [following, applied] = [isFollowing, ""];
    follow.hidden = lab.owner || following;
  }

  function noteChanges() {
    if (!started || !lab.isConnected || ![...parts.values()].every(isReady)) return;
    // From the last check, since on a slow machine this one may come late.
    const [view, byHand] = [readView(), checkedAt - inputAt < BY_HAND_MS];
    checkedAt = performance.now();
    if (JSON.stringify(view) === last) return;
    last = JSON.stringify(view);
    if (lab.owner) lab.request("view", { view, byHand }).catch(reportRefusal);
    else if (byHand) setFollowing(false);
    else applied = ""; // The page has strayed by itself, so it is put back.
  }

  function takeOwnersView() {
    if (!lab.snapshot || !lab.id || !lab.status || (started && !following)) return;
    const { view } = lab.status;
    if (started && JSON.stringify(view) === applied) return;
    noteChanges();
    if (started && !following) return;
    if (!started) setFollowing(!lab.owner);
    // A part may click a control, and even that brings a trusted `input` event.
    const ownInputAt = inputAt;
    if (applyView(view)) [started, applied] = [true, JSON.stringify(view)];
    inputAt = ownInputAt;
    last = lab.owner ? "" : JSON.stringify(readView());
  }

  follow.onclick = () => {
    inputAt = -Infinity;
    setFollowing(true);
    takeOwnersView();
  };
  // Later than the page's own listeners, which prepare what the view refers to.
  const soon = () => queueMicrotask(takeOwnersView);
  lab.onSetup(() => {
    applied = "";
    soon();
  });
  lab.onStatus(soon);
  lab.onOpen(() => {
    if (lab.owner) setFollowing(false);
    last = lab.owner ? "" : last;
    soon();
  });
  // At once where that is cheap, since a message sent as the page closes may not arrive.
  lab.onFrame(({ playing, seeking }) => playing || seeking || noteChanges());
  for (const type of ["click", "change"]) addEventListener(type, () => setTimeout(noteChanges));
  lab.onLeaving(noteChanges);
  setInterval(() => {
    noteChanges();
    takeOwnersView();
  }, CHECK_INTERVAL_MS);
}
