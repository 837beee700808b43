/** Play, step, restart, speed and seed, and their keys. */

import { byId, fillSlider, setText } from "./dom.js";
import { count, figure } from "./format.js";
import { onKeys } from "./keys.js";
import { numberBox } from "./typing.js";

/** @import { Lab } from "./lab.js" */
/** @import { ParameterForm } from "./parameter-form.js" */
/** @import { Values, Snapshot } from "./types.js" */

const MAX_SEED = 2 ** 32 - 1;
const SPEEDS = [1, 2, 5, 10, 20, 30, 60, 100, 200, 500, 1000, 2000, 5000, 10_000, null];
// For watching the ticks within a step.
const SLOW_SPEEDS = [0.02, 0.05, 0.1, 0.2, 0.5];

/**
 * @param {Lab} lab
 * @param {Values[]} [runs]
 */
export function newSeed(lab, runs) {
  return lab.restart({ seed: 1 + Math.floor(Math.random() * 99_999), runs });
}

/**
 * @param {Lab} lab
 * @param {ParameterForm} form
 */
export function mountTransport(lab, form) {
  const [play, seed] = [byId("play"), byId("seed", HTMLInputElement)];
  // The button answers at once, so that two quick presses are Pause and Play, not two Pauses.
  let unanswered = 0;
  const isPlaying = () => play.dataset.state === "playing";
  const showPlaying = (playing = Boolean(lab.snapshot?.playing)) => {
    play.dataset.state = playing ? "playing" : "paused";
    setText(byId("play-label"), playing ? "Pause" : "Play");
  };
  play.onclick = async () => {
    const event = isPlaying() ? "pause" : "play";
    if (event === "play") showPlaying(true);
    unanswered++;
    await lab.command(event);
    unanswered--;
    if (!lab.isConnected) showPlaying();
  };
  byId("step").onclick = () => lab.command("step");
  byId("restart").onclick = () => lab.restart({ runs: form.runs() });
  byId("new-seed").onclick = () => newSeed(lab, form.runs());
  const showSeed = numberBox(seed, "The seed", { whole: true, low: 0, high: MAX_SEED }, (value) =>
    lab.restart({ seed: value, runs: form.runs() }),
  );
  lab.onSetup(({ setup }) => showSeed(String(setup.seed)));
  const rate = rateMeter();
  lab.onFrame((snapshot) => {
    if (!unanswered) showPlaying(snapshot.playing);
    setText(byId("step-count"), count(snapshot.step));
    setText(byId("rate"), describeRate(snapshot, rate(snapshot), lab.model.stepName));
  });
  lab.onConnection(() => {
    if (!lab.snapshot) return;
    const text = describeRate(lab.snapshot, Number.NaN, lab.model.stepName);
    setText(byId("rate"), lab.isConnected ? text : "not connected");
  });
  mountSpeed(lab);
  onKeys({
    " ": () => byId("play").click(),
    arrowright: () => byId("step").click(),
    arrowleft: () => lab.owner && lab.command("step", { steps: -1 }),
  });
}

/** @param {Lab} lab */
function mountSpeed(lab) {
  const slider = byId("speed", HTMLInputElement);
  let speeds = SPEEDS;
  const show = (/** @type {number | null} */ speed) => {
    const text = describeSpeed(speed);
    slider.ariaValueText = text;
    setText(byId("speed-text"), text);
    fillSlider(slider);
  };
  slider.oninput = () => {
    const speed = speeds[slider.valueAsNumber];
    show(speed);
    lab.command("speed", { speed });
  };
  /** @type {number | null | undefined} */
  let shown;
  lab.onSetup(({ setup }) => {
    speeds = [...SLOW_SPEEDS.filter((speed) => speed * setup.ticksPerStep > 0.5), ...SPEEDS];
    slider.max = String(speeds.length - 1);
    shown = undefined;
  });
  lab.onFrame(({ speed }) => {
    if (speed === shown || slider.matches(":active")) return;
    shown = speed;
    slider.valueAsNumber = speeds.findIndex((s) => (s ?? Infinity) >= (speed ?? Infinity));
    show(speed);
  });
}

/** @param {number | null} speed */
function describeSpeed(speed) {
  if (speed === null) return "flat out";
  return speed < 1 ? `1 in ${count(1 / speed)} s` : `${figure(speed)}/s`;
}

/** Steps a second, over the last second or more. */
function rateMeter() {
  let [since, step, rate] = [0, 0, Number.NaN];
  return (/** @type {Snapshot} */ snapshot) => {
    const now = performance.now();
    if (!snapshot.playing || snapshot.seeking || snapshot.step < step || !since) {
      [since, step, rate] = [snapshot.playing ? now : 0, snapshot.step, Number.NaN];
    } else if (now - since >= 1000 && snapshot.step > step) {
      [since, step, rate] = [now, snapshot.step, (1000 * (snapshot.step - step)) / (now - since)];
    }
    return rate;
  };
}

/**
 * @param {Snapshot} snapshot
 * @param {number} rate
 * @param {string} stepName
 */
function describeRate(snapshot, rate, stepName) {
  if (snapshot.seeking) return "seeking…";
  if (snapshot.runs.every((run) => run.stopped)) return "stopped";
  if (!snapshot.playing) return "paused";
  return Number.isNaN(rate)
    ? ""
    : `${rate < 0.95 ? figure(Number(rate.toPrecision(1))) : count(rate)} ${stepName}s/s`;
}
