/**
 * What a page shows of a run: its tab, its camera, the agent followed. The model's `view_type`
 * declares the parts. A reload, a replay link and every watcher get the owner's view.
 */

import { byId } from "./dom.js";

/** @import { Lab } from "./lab.js" */
/**
 * @template Value
 * @typedef {object} Part
 * @property {() => Value} read Plain JSON, which holds choices and nothing that moves by itself.
 * @property {(value: Value) => void} apply It comes after a frame, and must not edit the run.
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

export const readView = () =>
  Object.fromEntries([...parts].map(([name, part]) => [name, part.read()]));

/** Whether the view is somebody else's, so that the page should not change it by itself. */
export const followsOwner = () => following;

/** @param {Record<string, unknown>} view */
function applyView(view) {
  for (const [name, { read, apply }] of parts) {
    if (name in view && JSON.stringify(view[name]) !== JSON.stringify(read())) apply(view[name]);
  }
}

/** @param {Lab} lab */
export function mountView(lab) {
  const follow = byId("follow-owner");
  let [started, inputAt, last, applied] = [false, -Infinity, "", ""];
  for (const type of ["pointermove", "pointerup", "wheel", "keydown", "input", "click"]) {
    const note = (/** @type {Event} */ event) => {
      const hovers = event instanceof PointerEvent && type === "pointermove" && !event.buttons;
      if (!hovers && event.target !== follow) inputAt = performance.now();
    };
    addEventListener(type, note, { capture: true, passive: true });
  }

  /** @param {boolean} isFollowing */
  function setFollowing(isFollowing) {
    [following, applied] = [isFollowing, ""];
    follow.hidden = lab.owner || following;
  }

  function noteChanges() {
    if (!started || !lab.isConnected) return;
    const [view, byHand] = [readView(), performance.now() - inputAt < BY_HAND_MS];
    if (JSON.stringify(view) === last) return;
    last = JSON.stringify(view);
    if (lab.owner) lab.request("view", { view, byHand }).catch(() => {});
    else if (byHand) setFollowing(false);
  }

  function takeOwnersView() {
    if (!lab.view || !lab.id || !lab.status || (started && !following)) return;
    const { view } = lab.status;
    if (started && JSON.stringify(view) === applied) return;
    noteChanges();
    if (started && !following) return;
    if (!started) setFollowing(!lab.owner);
    [started, applied] = [true, JSON.stringify(view)];
    applyView(view);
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
  lab.onLeaving(noteChanges);
  setInterval(noteChanges, CHECK_INTERVAL_MS);
}
