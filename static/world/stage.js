/** A meadow for each run. Meadows of one size share a camera, so they show the same place. */

import { byId } from "../core/dom.js";
import { followsOwner } from "../core/page-view.js";
import { Camera, ZOOM_STEP } from "./camera.js";
import { Meadow } from "./meadow.js";
import { steerByKeys } from "./steering.js";
import { viewPart } from "./types.js";

/** @import { Brush } from "./brush.js" */
/** @import { Follower } from "./follower.js" */
/** @import { Lab } from "./types.js" */

/** CSS pixels a cell, at least, while an agent is followed. */
const CLOSE_UP = 24;

/** @param {Lab} lab @param {Follower} follower @param {Brush} brush */
export function mountStage(lab, follower, brush) {
  /** @type {Map<number, Camera>} */
  const cameras = new Map();
  /** @type {Map<string, Meadow>} */
  const made = new Map();
  /** @type {Meadow[]} */
  let meadows = [];

  /** @param {number} run @param {number} size */
  function meadowFor(run, size) {
    const key = `${run} ${size}`;
    const camera = cameras.get(size) ?? new Camera(size);
    const meadow = made.get(key) ?? new Meadow(run, camera, follower, brush);
    cameras.set(size, camera);
    made.set(key, meadow);
    return meadow;
  }

  lab.onSetup((snapshot) => {
    const wanted = snapshot.runs.map((run, index) => meadowFor(index, run.frame.size));
    if (wanted.length !== meadows.length) {
      for (const { camera } of wanted) camera.startAgain(wanted.length > 1);
    }
    if (wanted.length !== meadows.length || wanted.some((one, index) => one !== meadows[index])) {
      byId("meadows").replaceChildren(...wanted.map((meadow) => meadow.node));
    }
    meadows = wanted;
  });
  lab.onFrame((snapshot) => {
    for (const meadow of meadows) meadow.show(snapshot);
  });

  /** @param {(camera: Camera) => void} move */
  const moveAll = (move) => new Set(meadows.map((meadow) => meadow.camera)).forEach(move);
  byId("zoom-in").onclick = () => moveAll((camera) => camera.zoom(ZOOM_STEP));
  byId("zoom-out").onclick = () => moveAll((camera) => camera.zoom(1 / ZOOM_STEP));
  byId("zoom-all").onclick = () => moveAll((camera) => camera.showAll());
  steerByKeys(moveAll, () => follower.keepInView(false));

  let wasFollowing = false;
  follower.addEventListener("choice", () => {
    const isFollowing = follower.id !== null;
    if (isFollowing === wasFollowing) return;
    wasFollowing = isFollowing;
    if (isFollowing) moveAll((camera) => camera.zoom(Math.max(1, CLOSE_UP / camera.scale)));
    else moveAll((camera) => camera.startAgain(meadows.length > 1));
  });

  // Where an agent has led the camera enters the view when it leads no further.
  let wasLed = false;
  for (const type of ["view", "report"]) {
    follower.addEventListener(type, () => {
      const isLed = follower.keepsInView && Boolean(follower.report?.life);
      if (wasLed && !isLed && !followsOwner()) moveAll((camera) => camera.pan(0, 0));
      wasLed = isLed;
    });
  }
  viewPart("cameras", {
    read: () => meadows.map(({ camera }) => camera.place),
    apply(places) {
      for (const [run, place] of places.entries()) meadows[run]?.camera.goTo(place);
    },
  });
}
