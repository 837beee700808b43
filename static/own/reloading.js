/** Takes up a user's new code, and shows its mistakes. */

import { settingsQuery, switchTo } from "../core/address.js";
import { remember } from "../core/my-runs.js";
import { dismiss, notify } from "../core/notices.js";
import { followCode, served, showMistake } from "./code-status.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { FileStatus } from "./types.js" */
/** @typedef {{before?: string, playing?: boolean, speed?: number | null}} Handover */

const NOTICE_MS = 6000;

/** @param {Lab} lab */
export function mountReloading(lab) {
  /** @type {string | null} */
  let inFile = null;
  // A mistake pauses the run, and mending it should let it play again.
  let wantsToPlay = !lab.startsPaused;
  function show() {
    if (inFile) showMistake("Not reloaded, so this is still the earlier code.", inFile);
    else showMistake("The model has a mistake.", lab.snapshot?.mistake);
  }
  lab.onFrame(({ playing, mistake, runs }) => {
    if (!mistake && !runs.every((run) => run.stopped)) wantsToPlay = playing;
    show();
  });
  followCode(
    (mistake) => {
      inFile = mistake;
      show();
    },
    (status) => takeUp(lab, status, wantsToPlay),
    () => lab.isConnected || !lab.snapshot,
  );
  if (history.state?.reloaded) arrive(lab, history.state.reloaded);
}

/** @param {Lab} lab @param {FileStatus} status @param {boolean} playing */
function takeUp(lab, status, playing) {
  const { key, snapshot, model } = lab;
  lab.prepareToLeave();
  if (!key || !snapshot || status.rules === served?.rules) {
    switchTo(location.href, { ...history.state, reloaded: { playing } });
    return;
  }
  // The address leaves out defaults, so a new default applies.
  const query = settingsQuery(model, snapshot.setup.seed, snapshot.setup.parameters);
  switchTo(`?${query}`, { reloaded: { before: key, playing, speed: snapshot.speed } });
}

/** @param {Lab} lab @param {Handover} handover */
async function arrive(lab, { before, playing, speed }) {
  history.replaceState({ ...history.state, reloaded: null }, "");
  lab.startsPaused = !playing;
  let previous = before && { key: before, cause: `the change to ${served?.file}` };
  lab.onOpen(() => {
    if (previous && lab.key) remember(lab.key, { previous });
    previous = undefined;
  });
  const what = before
    ? "The run has started again; Undo has the one before"
    : "The run is the same";
  notify("reloaded", `${served?.file} was reloaded. ${what}.`);
  setTimeout(() => dismiss("reloaded"), NOTICE_MS);
  await lab.when(() => true);
  if (before && speed !== lab.snapshot?.speed) lab.command("speed", { speed });
  if (!before && playing && lab.owner && !lab.snapshot?.playing) lab.command("play");
}
