/** The pattern editor. It writes the `own_patterns` parameter, so that a link carries the set. */

import { byId, element, setText } from "../core/dom.js";
import { freeInputs } from "./field.js";
import { pixelGrid } from "./pixels.js";

/** @import { Values } from "../core/types.js" */
/** @import { PageState, Pattern, Scene } from "./page-state.js" */
/** @typedef {{name: string, inputs: number[], targets: number[], testing: boolean}} Draft */

const LONGEST_NAME = 20;

export class Editor {
  #state;
  #dialog = byId("editor-dialog", HTMLDialogElement);
  /** @type {Draft[]} */
  #drafts = [];

  /** @param {PageState} state */
  constructor(state) {
    this.#state = state;
    state.onScene(({ outline }) => {
      byId("edit-patterns").hidden = outline.editingKey === null;
    });
    byId("edit-patterns").onclick = () => this.#open();
    byId("keep-drawing").onclick = () => this.#open(this.#scene.pattern);
    byId("add-pattern").onclick = () => this.#add({ name: "", inputs: [], testing: true });
    byId("apply-patterns").onclick = () => this.#apply();
    byId("original-patterns").onclick = () => {
      this.#dialog.close();
      const own_patterns = withPatterns(this.#scene.run.parameters, null);
      state.set({ own_patterns }, { restart: true });
    };
  }

  get #scene() {
    return /** @type {Scene} */ (this.#state.scene);
  }

  /** @param {Pattern} [addition] */
  #open(addition) {
    this.#drafts = [];
    byId("drafts").replaceChildren();
    byId("drafts").classList.toggle("grids", Boolean(this.#scene.outline.side));
    for (const pattern of this.#scene.outline.sample) this.#add(pattern);
    if (addition) this.#add({ ...addition, testing: true });
    this.#dialog.showModal();
    if (addition) byId("drafts").lastElementChild?.querySelector("input")?.select();
  }

  /** @param {Omit<Pattern, "row" | "targets"> & Partial<Pattern>} pattern */
  #add({ name, inputs, targets = [], testing }) {
    const { outline } = this.#scene;
    if (this.#drafts.length >= outline.mostPatterns) return;
    const draft = {
      name,
      inputs: Array.from({ length: freeInputs(this.#scene) }, (_, index) => inputs[index] ?? 0),
      targets: outline.targetNames.map((_, index) => targets[index] ?? 0),
      testing,
    };
    this.#drafts.push(draft);
    byId("drafts").append(this.#card(draft));
    byId("drafts").lastElementChild?.scrollIntoView({ block: "nearest" });
    this.#review();
  }

  /** @param {Draft} draft */
  #card(draft) {
    const { inputNames, targetNames, side, oneClassEach } = this.#scene.outline;
    const name = element("input", {
      type: "text",
      value: draft.name,
      maxLength: LONGEST_NAME,
      ariaLabel: "Name",
      placeholder: "name",
    });
    name.oninput = () => {
      // These separate the parts of the parameter, and the runs of a link.
      name.value = name.value.replace(/[.,~]/g, "");
      draft.name = name.value;
      this.#review();
    };
    const testing = element("input", { type: "checkbox", role: "switch", checked: draft.testing });
    testing.onchange = () => {
      draft.testing = testing.checked;
      this.#review();
    };
    const remove = element("button", { className: "quiet close", ariaLabel: "Remove" }, "×");
    const grid =
      side && pixelGrid(side, "Inputs", (pixels) => draft.inputs.splice(0, Infinity, ...pixels));
    if (grid) grid.show(draft.inputs);
    const targets = toggles("Targets", targetNames, draft.targets, oneClassEach);
    targets.onclick = () => this.#review();
    const card = element(
      "li",
      {},
      name,
      grid ? grid.node : toggles("Inputs", inputNames, draft.inputs),
      targets,
      element("label", {}, testing, "test"),
      remove,
    );
    remove.onclick = () => {
      this.#drafts.splice(this.#drafts.indexOf(draft), 1);
      card.remove();
      byId("add-pattern").focus({ preventScroll: true });
      this.#review();
    };
    return card;
  }

  get #training() {
    return this.#drafts.filter((draft) => !draft.testing).length;
  }

  /** An epoch has a fixed number of patterns. */
  get #needsRestart() {
    return this.#training !== this.#state.lab.snapshot?.setup.ticksPerStep;
  }

  /** The numbers of the runs side by side that these patterns fit. */
  get #peers() {
    const { task, coding } = this.#scene.run.parameters;
    return (this.#state.lab.snapshot?.runs ?? []).flatMap(({ parameters }, run) =>
      parameters.task === task && (task !== "shapes" || parameters.coding === coding) ? [run] : [],
    );
  }

  /** A pattern of no class would change how all the others are marked. */
  get #problem() {
    if (!this.#training) return "At least one pattern must be for training.";
    const unclassed = this.#drafts.findIndex(({ targets }) => targets.filter(Boolean).length !== 1);
    if (!this.#scene.outline.oneClassEach || unclassed < 0) return null;
    return `Choose the right answer for ${this.#drafts[unclassed].name || `pattern ${unclassed + 1}`}.`;
  }

  #review() {
    const [training, total] = [this.#training, this.#drafts.length];
    const everyRun = this.#peers.length === this.#state.lab.snapshot?.runs.length;
    const effect = this.#needsRestart
      ? `Training will start afresh${everyRun ? "" : ", without the runs on other patterns"}.`
      : "The weights stay as they are.";
    const summary = `${training} for training, ${total - training} for testing. ${effect}`;
    setText(byId("editor-summary"), this.#problem ?? summary);
    byId("apply-patterns", HTMLButtonElement).disabled = Boolean(this.#problem);
    byId("add-pattern", HTMLButtonElement).disabled = total >= this.#scene.outline.mostPatterns;
  }

  async #apply() {
    const rows = this.#drafts.map(
      ({ name, inputs, targets, testing }) =>
        `${name}.${inputs.join("")}.${targets.join("")}${testing ? ".test" : ""}`,
    );
    const { lab } = this.#state;
    const parameters = (/** @type {number} */ run) => lab.snapshot?.runs[run].parameters ?? {};
    const changes = (/** @type {number} */ run) => ({
      own_patterns: withPatterns(parameters(run), rows),
    });
    const afresh = (/** @type {number} */ run) => ({
      ...parameters(run),
      ...changes(run),
      start: "random",
    });
    const requests = this.#needsRestart
      ? [lab.restart({ runs: this.#peers.map(afresh) })]
      : this.#peers.map((run) => lab.change(changes(run), run));
    // After a refusal the drafts are still there.
    if ((await Promise.all(requests)).every(Boolean)) this.#dialog.close();
  }
}

/**
 * `own_patterns` with other rows for the run's task, or with none. Other tasks keep theirs.
 * @param {Values} parameters
 * @param {string[] | null} rows
 */
export function withPatterns({ task, coding, own_patterns }, rows) {
  const key = task === "shapes" ? `shapes-${coding}` : task;
  const others = String(own_patterns)
    .split("~~")
    .filter((set) => set && set.split("~")[0] !== key);
  return [...others, ...(rows ? [[key, ...rows].join("~")] : [])].join("~~");
}

/** @type {(title: string, names: string[], bits: number[], onlyOne?: boolean) => HTMLElement} */
function toggles(title, names, bits, onlyOne = false) {
  const buttons = bits.map((bit, index) => {
    const button = element("button", { ariaPressed: String(bit > 0) }, names[index]);
    button.onclick = () => {
      if (onlyOne) bits.fill(0);
      bits[index] = 1 - bits[index];
      for (const [place, each] of buttons.entries()) each.ariaPressed = String(bits[place] > 0);
    };
    return button;
  });
  return element(
    "div",
    { className: `toggles ${title.toLowerCase()}`, role: "group", ariaLabel: title },
    ...buttons,
  );
}
