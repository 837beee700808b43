/** The card about the followed agent: its life, its family and what it sees. */

import { byId, element, setText } from "../core/dom.js";
import { count, percent } from "../core/format.js";
import { onKeys } from "../core/keys.js";
import { onTab, openTab } from "../core/tabs.js";
import { CAUSES } from "./deaths.js";
import { mountHabits } from "./habits.js";
import { mountLessons } from "./lessons.js";
import { runLabel } from "./modes.js";
import { mountTastes } from "./tastes.js";
import { WAYS } from "./weights.js";

/** @import { Follower } from "./follower.js" */
/** @import { Lab, Mind, Report } from "./types.js" */

const INVITATION = "Click an agent on the meadow to follow it.";
const NOBODY_LEFT = "Nobody is alive.";
const REMEDY = "Go back on the timeline, or paint some agents under Disturb.";

/** @param {Lab} lab @param {Follower} follower */
export function mountInspector(lab, follower) {
  const lessons = mountLessons();
  const parts = [mountTastes(), mountSightings(), lessons.show, mountHabits()];
  const showFamily = mountFamily(follower);

  function showOptions() {
    const isPeopled = lab.snapshot?.runs.some(({ metrics }) => metrics.agents);
    for (const id of ["older", "younger"]) byId(id).toggleAttribute("disabled", !isPeopled);
    byId("follow").toggleAttribute("disabled", !follower.report?.life);
    if (follower.id !== null) return;
    const nobody = lab.owner ? `${NOBODY_LEFT} ${REMEDY}` : NOBODY_LEFT;
    setText(byId("agent-story"), isPeopled ? INVITATION : nobody);
  }

  lab.onFrame(showOptions);
  follower.addEventListener("choice", () => {
    lessons.clear();
    if (follower.id !== null) return openTab("inspect");
    setText(byId("agent-name"), "No agent");
    byId("inspector").classList.remove("bereaved");
    showOptions();
    showFamily(null);
    byId("agent-mind").hidden = true;
  });
  follower.addEventListener("report", () => {
    const { report, run, lastAlive } = follower;
    if (!report || !lab.snapshot) return;
    const where = lab.snapshot.runs.length > 1 ? `${runLabel(lab.snapshot, run)}. ` : "";
    // After a death, the card keeps the last moment that it showed, and says which that was.
    const shown = report.unborn ? null : lastAlive;
    const isRandom = report.life && lab.snapshot.runs[run].parameters.mode === "random";
    const notes = [
      ...(isRandom ? ["It ignores its brain."] : []),
      ...(shown && !report.life ? [`Below: as last seen, at tick ${count(shown.tick)}.`] : []),
    ];
    setText(byId("agent-name"), `Agent ${count(report.id)}`);
    setText(byId("agent-story"), where + [story(report), ...notes].join(" "));
    showFamily(report);
    showOptions();
    byId("agent-mind").hidden = !shown;
    byId("inspector").classList.toggle("bereaved", !report.life);
    if (!shown?.life || !shown.mind) return;
    const { life, mind, tick } = shown;
    for (const gauge of /** @type {const} */ (["energy", "health"])) {
      byId(`agent-${gauge}`, HTMLProgressElement).value = life[gauge];
      setText(byId(`agent-${gauge}-text`), count(life[gauge]));
    }
    for (const show of parts) show(mind, tick);
  });
  follower.addEventListener("view", () => {
    byId("follow").ariaPressed = `${follower.keepsInView}`;
  });

  byId("older").onclick = () => follower.turn("older");
  byId("younger").onclick = () => follower.turn("younger");
  byId("follow").onclick = () => follower.keepInView(!follower.keepsInView);
  onKeys({ o: () => follower.turn("older"), y: () => follower.turn("younger") });
  onTab((tab) => {
    if (tab !== "inspect") follower.release();
    // This finds the oldest agent, which has learned the most.
    else if (follower.id === null) follower.turn("younger");
  });
}

/** @param {Report} report */
function story({ tick, life, mind, death, unborn }) {
  if (life) {
    const place = mind?.inTree ? ", up a tree" : "";
    const age = life.age === 1 ? "1 tick" : `${count(life.age)} ticks`;
    return `Aged ${age}, generation ${count(life.generation)}${place}.`;
  }
  if (unborn) return "Not yet born.";
  if (!death) return `Dead by tick ${count(tick)}. The run no longer holds the time or the cause.`;
  return `Died at tick ${count(death.tick)}, aged ${count(death.age)}. Cause: ${CAUSES[death.cause]}.`;
}

/** @param {Follower} follower */
function mountFamily(follower) {
  let shown = "";
  /** @param {{id: number, alive: boolean}} relative */
  const name = ({ id, alive }) =>
    alive
      ? element("button", { onclick: () => follower.follow(id) }, count(id))
      : element("span", { title: "Dead" }, `${count(id)}†`);

  return (/** @type {Report | null} */ report) => {
    const parents = report?.life?.parents;
    const children = report?.children ?? [];
    // Buttons that were rebuilt on every tick could not be clicked.
    const family = JSON.stringify([parents, children]);
    if (family === shown) return;
    shown = family;
    // Only the youngest is named, so that the line neither wraps nor makes the card jump.
    const named = children.slice(-1).map((id) => name({ id, alive: true }));
    const others = children.length > 1 ? [`+${children.length - 1}`] : [];
    byId("agent-family").replaceChildren(
      ...(parents ? [parents.length ? "Parents" : "No parents. ", ...parents.map(name)] : []),
      ...(children.length ? ["Living children", ...named, ...others] : []),
    );
  };
}

function mountSightings() {
  const rows = WAYS.map(({ name, action, arrow }) => {
    const [seen, chance] = [element("span"), element("b")];
    byId("sightings").append(
      element("li", {}, element("abbr", { title: name }, arrow), seen, chance),
    );
    return { action, seen, chance };
  });
  return (/** @type {Mind} */ { sees, chances }) => {
    for (const { action, seen, chance } of rows) {
      const sighting = sees[action];
      setText(seen, sighting ? `${sighting.kind} at ${sighting.distance}` : "nothing");
      setText(chance, percent(chances[action]));
      chance.style.setProperty("--fill", `${100 * chances[action]}%`);
    }
  };
}
