/** One run's canvas and caption. */

import { colour, onAppearance } from "../core/appearance.js";
import { element, reducedMotion, setText } from "../core/dom.js";
import { count } from "../core/format.js";
import { dismiss, notify } from "../core/notices.js";
import { differences } from "../core/run-names.js";
import { Surface } from "../core/surface.js";
import { isFrozen, runColour, runLabel } from "./modes.js";
import { drawBrush, drawCaption, drawSight } from "./overlays.js";
import { Painter } from "./painter.js";
import { continueFrom, nearestAgent, poseAt, stepsBetween, unpack } from "./scene.js";
import { steer } from "./steering.js";

/** @import { Sheet } from "../core/surface.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Follower } from "./follower.js" */
/** @import { Creature, Scene } from "./scene.js" */
/** @import { Snapshot } from "./types.js" */

const LONGEST_MOVE_MS = 450;
const SHORTEST_MOVE_MS = 34;
/** Over more ticks than this, a straight glide would not be the way that a creature went. */
const MOST_EASED_TICKS = 4;
/** Of the way to the followed agent, at each drawing. */
const CAMERA_EASE = 0.12;
/** How far a click may miss a creature, which is small and moves. */
const REACH = { cells: 2, pixels: 30 };

export class Meadow {
  canvas = element("canvas", { role: "img", tabIndex: 0 });
  caption = element("figcaption");
  node = element("figure", {}, this.canvas, this.caption);
  /** @type {Scene | null} */
  #scene = null;
  #step = 0;
  #isPoisoned = false;
  #move = { start: 0, duration: 0 };
  #prepared = "";
  #printCaption = "";
  #painter;
  #surface;

  /** @param {number} run @param {Camera} camera @param {Follower} follower @param {Brush} brush */
  constructor(run, camera, follower, brush) {
    this.run = run;
    this.camera = camera;
    this.follower = follower;
    this.brush = brush;
    this.#painter = new Painter(camera);
    const name = run ? `Meadow ${run + 1}` : "Meadow";
    this.#surface = new Surface(this.canvas, name, (sheet) => this.#draw(sheet));
    const lookAway = () => follower.keepInView(false);
    steer(this.canvas, {
      ...{ run, camera, brush, lookAway },
      choose: ([x, y]) => this.#choose(this.#scene && nearestAgent(this.#scene, { x, y })),
      pick: (cell) => this.#pick(cell),
      placeOnMap: (x, y) => this.#painter.placeOnMap(x, y),
    });
    camera.onChange(() => this.#refresh());
    onAppearance(() => this.#refresh());
    const redraw = () => this.#surface.invalidate();
    brush.addEventListener("change", redraw);
    for (const type of ["choice", "report"]) follower.addEventListener(type, redraw);
    follower.addEventListener("choice", () => dismiss("predator"));
    follower.addEventListener("view", () => this.#refresh());
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const { frame, step, metrics, parameters } = snapshot.runs[this.run];
    const [scene, ticks, now] = [unpack(frame), step - this.#step, performance.now()];
    if (ticks < 0 || ticks > MOST_EASED_TICKS || reducedMotion.matches) this.#move.duration = 0;
    else if (this.#scene) {
      continueFrom(scene, this.#scene, this.#progress(now), ticks);
      const pace = snapshot.playing
        ? (1000 * ticks) / (snapshot.speed ?? Infinity)
        : LONGEST_MOVE_MS / 2;
      const duration = Math.max(SHORTEST_MOVE_MS, Math.min(LONGEST_MOVE_MS, pace));
      this.#move = { start: now, duration };
    }
    [this.#scene, this.#step, this.#isPoisoned] = [scene, step, Boolean(parameters.poison)];
    const [agents, predators] = [count(metrics.agents), count(metrics.predators)];
    const alive = metrics.agents ? `${agents} alive` : `extinct at tick ${count(step)}`;
    const frozen = isFrozen(snapshot.runs[this.run]) ? ", frozen" : "";
    const poisoned =
      parameters.poison && !differences(snapshot).includes("poison") ? ", poisoned" : "";
    const caption = `${runLabel(snapshot, this.run)}${frozen}${poisoned} · ${alive}`;
    setText(this.caption, caption);
    this.#printCaption = metrics.agents ? `${caption} at tick ${count(step)}` : caption;
    this.node.classList.toggle("extinct", !metrics.agents);
    this.node.style.setProperty("--run-colour", `var(${runColour(snapshot, this.run)})`);
    this.canvas.ariaLabel =
      `The meadow at tick ${count(step)}: ${agents} agents, ${predators} predators, ` +
      `${count(metrics.grass)} tufts of grass and ${count(metrics.trees)} trees`;
    this.#refresh();
  }

  #refresh() {
    this.#prepared = "";
    this.#surface.invalidate();
  }

  /** @param {number} now */
  #progress(now) {
    const { start, duration } = this.#move;
    return duration ? Math.max(0, (now - start) / duration) : 1;
  }

  /** @param {Sheet} sheet */
  #draw({ context, width, height, scale, now, printing }) {
    if (!this.#scene) return false;
    const backdrop = {
      soil: colour("--soil"),
      beyond: colour("--beyond-wall"),
      ink: colour("--ink"),
      isPoisoned: this.#isPoisoned,
      // The map would hide an agent that is followed into its corner.
      hasMap: !this.follower.keepsInView,
    };
    const shape = `${width} ${height} ${scale}`;
    if (shape !== this.#prepared) {
      this.camera.fit(width, height);
      this.#painter.prepare(this.#scene, context.canvas, backdrop);
      this.#prepared = shape;
    }
    const isMoving = this.#painter.paint(context, this.#scene, this.#progress(now));
    this.#painter.useCells(context);
    this.#markFollowed(context, this.#scene, isMoving ? this.#progress(now) : 1);
    if (this.brush.isInHand && this.brush.reaches(this.run))
      drawBrush(context, this.brush, this.camera);
    if (printing) drawCaption(context, this.#printCaption, width, scale);
    return isMoving;
  }

  /** @param {CanvasRenderingContext2D} pen @param {Scene} scene @param {number} progress */
  #markFollowed(pen, scene, progress) {
    const { report, run, keepsInView } = this.follower;
    if (run !== this.run || !report?.life || !report.mind) return;
    const agent = nearestAgent(scene, report.life, report.id & 255);
    // The report can be older than the scene, and others share the low byte of its id.
    if (!agent || stepsBetween(agent.to, report.life) > Math.abs(this.#step - report.tick)) return;
    const place = poseAt(agent, progress);
    drawSight(pen, place, report.mind, 1 / this.camera.scale);
    const ease = reducedMotion.matches ? 1 : CAMERA_EASE;
    if (keepsInView) this.camera.approach(place.x + 0.5, place.y + 0.5, ease);
  }

  /** @param {[number, number]} cell */
  #pick([x, y]) {
    const reach = Math.max(REACH.cells, REACH.pixels / this.camera.scale);
    const distance = (/** @type {Creature} */ { to }) => Math.hypot(to.x - x, to.y - y);
    const near = (this.#scene?.creatures ?? []).filter((one) => distance(one) <= reach);
    const [nearest] = near.sort((one, other) => distance(one) - distance(other));
    dismiss("predator");
    if (!nearest?.isPredator) return this.#choose(nearest);
    notify("predator", "That is a predator. They are all alike, with no brain to inspect.");
  }

  /** @param {Creature | null | undefined} agent */
  #choose(agent) {
    if (!agent) return;
    const seen = { x: agent.to.x, y: agent.to.y, tag: agent.id, tick: this.#step };
    this.follower.find("nearest_agent", seen, this.run);
  }
}
