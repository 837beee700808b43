/** What a tour does to the page. It works the same controls as a visitor. */

/** @import { Lab } from "./lab.js" */
/**
 * @typedef {object} Move
 * @property {string} [click]
 * @property {string} [set]
 * @property {string | number | boolean} [to]
 * @property {number | null} [speed]
 * @property {number} [runTo]
 * @property {string} [waitFor]
 */

// Long enough to see each control move.
const BEAT_MS = 250;

const beat = () => new Promise((resume) => setTimeout(resume, BEAT_MS));

/**
 * @param {Lab} lab
 * @param {Move[]} moves
 * @param {AbortSignal} signal
 */
export async function perform(lab, moves, signal) {
  await lab.settled();
  for (const move of moves) {
    if (signal.aborted) return;
    if (move.click) find(move.click).click();
    if (move.set) setControl(/** @type {HTMLInputElement} */ (find(move.set)), move.to);
    if (move.speed !== undefined) lab.command("speed", { speed: move.speed });
    if (move.runTo !== undefined) await runTo(lab, move.runTo);
    while (move.waitFor && !document.querySelector(move.waitFor) && !signal.aborted) await beat();
    await Promise.all([lab.settled(), beat()]);
  }
}

/** @param {string} selector */
function find(selector) {
  const node = document.querySelector(selector);
  if (!(node instanceof HTMLElement)) throw new Error(`The page lacks ${selector}`);
  return node;
}

/**
 * @param {HTMLInputElement} control
 * @param {Move["to"]} value
 */
function setControl(control, value) {
  if (typeof value === "boolean") {
    if (control.checked !== value) control.click();
    return;
  }
  control.value = String(value);
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

/**
 * Ends paused at exactly that step, so that the tour's figures are the same for everyone.
 * @param {Lab} lab
 * @param {number} step
 */
async function runTo(lab, step) {
  await lab.command("play", { until: step });
  await lab.when(
    (snapshot) =>
      !snapshot.playing && !snapshot.seeking && (snapshot.step === step || stopped(lab)),
  );
}

/** @param {Lab} lab */
const stopped = (lab) => Boolean(lab.snapshot?.runs.every((run) => run.stopped));
