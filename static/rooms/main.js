import { byId, reducedMotion } from "../core/dom.js";
import { count } from "../core/format.js";
import { onKeys } from "../core/keys.js";
import { openLab } from "../core/page.js";
import { mountCharts } from "./charts.js";
import { mountChoosers } from "./choosers.js";
import { mountGallery } from "./gallery.js";
import { Game } from "./game.js";
import { mountMemory } from "./memory.js";
import { mountMilestones } from "./milestones.js";
import { PageState } from "./page-state.js";
import { mountPaths } from "./paths.js";
import { populationNames } from "./populations.js";
import { mountScalpel } from "./scalpel.js";
import { mountStrategy } from "./strategy.js";
import { TrialPlayer } from "./trial-player.js";

/** @import { Lab, Setting, Snapshot } from "./types.js" */

const champion = await (await fetch("/static/rooms/champion.json")).json();
/** @type {Lab} */
const lab = openLab({ explainStop });
const state = new PageState(lab, champion);
const player = new TrialPlayer(state);
const game = new Game(state, (setting) => {
  watch(setting);
  player.play();
});
mountChoosers(lab, state);
mountGallery(state);
mountStrategy(state, watch);
mountScalpel(state, player);
mountPaths(lab, state, ({ run, generation }) => readMind(run, generation));
mountMilestones(lab, ({ run, generation }) => readMind(run, generation));
mountMemory(state, player);
mountCharts(lab);
state.choose({});

const click = (/** @type {string} */ id) => () => byId(id).click();
const thoughts = { ",": click("previous-thought"), ".": click("next-thought") };
onKeys(
  { ...thoughts, t: click("animate"), m: click("choose-maze") },
  () => !byId("trial-player").hidden,
);

/** @param {Setting} setting */
function watch(setting) {
  state.watch(setting);
  showPlayer();
}

/** @param {number} run @param {number} [generation] */
function readMind(run, generation) {
  state.chooseAgent(run, generation);
  showPlayer();
}

/** On a phone it may be far from what was clicked. */
function showPlayer() {
  game.close();
  byId("maze").scrollIntoView({
    block: "nearest",
    behavior: reducedMotion.matches ? "auto" : "smooth",
  });
}

/** @type {import("../core/page.js").StopExplainer} */
function explainStop(run, index) {
  const name = populationNames(/** @type {Snapshot} */ (lab.snapshot))[index];
  const reason =
    run.stopped === "target"
      ? "reached the target of 95% in every room"
      : "stalled, with under one point gained in 1,000 generations";
  const goOn = async () => (await lab.change({ stop: "never" })) && lab.command("play");
  return {
    text: `${name}: ${reason}, at generation ${count(run.step)}.`,
    offers: [
      { label: "Read its mind", onClick: () => readMind(index) },
      { label: "Go on evolving", onClick: goOn },
    ],
  };
}
