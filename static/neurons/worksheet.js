/** The selected unit: its activation, its arithmetic, and its weights to edit. */

import { byId, element, fillSlider, setText } from "../core/dom.js";
import { decimal } from "../core/format.js";
import { Surface } from "../core/surface.js";
import { readNumber } from "../core/typed-numbers.js";
import { numberBox } from "../core/typing.js";
import { workings } from "./arithmetic.js";
import { fill, label, rounded, stroke } from "./drawing.js";
import { asTyped, brief, patternName, unitName } from "./naming.js";
import { ACTIVATIONS } from "./network.js";
import { MAX_WEIGHT } from "./types.js";

/** @import { PageState, Scene } from "./page-state.js" */

const COLUMNS = 4;
const SLIDER_REACH = 4;
const TYPED_PLACES = 100;
const WEIGHTS = { low: -MAX_WEIGHT, high: MAX_WEIGHT };

export class Worksheet {
  #state;
  #chooser = byId("unit", HTMLSelectElement);
  #rows = [...byId("weights", HTMLTableElement).rows];
  /** @type {ReturnType<typeof weightColumn>[]} */
  #columns = [];
  #built = "";
  #firstSource = 0;
  #net = 0;

  /** @param {PageState} state */
  constructor(state) {
    this.#state = state;
    const curve = new Surface(byId("activation-curve", HTMLCanvasElement), null, (sheet) => {
      if (state.scene)
        drawCurve(sheet, state.scene.network.activations[state.scene.unit.layer], this.#net);
    });
    this.#chooser.onchange = () => {
      const [layer, unit] = this.#chooser.value.split(" ").map(Number);
      state.selectUnit({ layer, unit });
    };
    for (const [id, by] of Object.entries({
      "earlier-weights": -COLUMNS,
      "later-weights": COLUMNS,
    })) {
      byId(id).onclick = () => {
        this.#firstSource += by;
        state.refresh();
      };
    }
    byId("one-pattern").onclick = () => state.lab.command("step", { ticks: 1 });
    state.onScene((scene, reshaped) => {
      if (reshaped) this.#offerUnits(scene);
      this.#show(scene);
      curve.invalidate();
    });
  }

  /** @param {Scene} scene */
  #offerUnits(scene) {
    const options = scene.network.sizes.flatMap((size, layer) =>
      Array.from({ length: layer && size }, (_, unit) =>
        element("option", { value: `${layer} ${unit}` }, unitName(scene, { layer, unit })),
      ),
    );
    this.#chooser.replaceChildren(...options);
    this.#firstSource = 0;
  }

  /** @param {Scene} scene */
  #show(scene) {
    const { network, unit, update, outline, pattern, run } = scene;
    const row = network.row(unit);
    network.forward(pattern.inputs);
    const sum = {
      sources: Array.from(update?.sources ?? [...network.signals[unit.layer - 1], -1]),
      weights: Array.from(update?.before ?? row),
      net: update?.net ?? network.nets[unit.layer][unit.unit],
      output: update?.output ?? network.signals[unit.layer][unit.unit],
    };
    this.#net = sum.net;
    const selected = `${unit.layer} ${unit.unit}`;
    if (this.#chooser.value !== selected) this.#chooser.value = selected;
    setText(
      byId("unit-story"),
      `${update ? "learned from" : "answers"} ${patternName(outline, pattern)}`,
    );
    const lines = workings(scene, sum);
    [...byId("workings").children].forEach((item, index) => {
      item.toggleAttribute("hidden", !lines[index]);
      for (const [part, text] of lines[index]?.entries() ?? []) setText(item.children[part], text);
    });
    setText(byId("workings-hint"), update ? "" : hint(scene));
    byId("one-pattern", HTMLButtonElement).disabled =
      Boolean(run.stopped) || run.parameters.trainer === "evolution";

    this.#buildColumns(scene);
    for (const { source, cells, show } of this.#columns) {
      setText(cells[1], brief(sum.sources[source]));
      setText(cells[2], update ? decimal(update.before[source], 3) : "");
      const change = update ? update.after[source] - update.before[source] : 0;
      setText(cells[3], update ? `${change > 0 ? "+" : ""}${brief(change, 4)}` : "");
      show(row[source]);
    }
    for (const index of [2, 3]) this.#rows[index].hidden = !update;
  }

  /** A few sources at a time, and always the threshold. @param {Scene} scene */
  #buildColumns(scene) {
    const { network, unit, shape } = scene;
    const count = network.sizes[unit.layer - 1];
    const first = Math.max(Math.min(this.#firstSource, count - COLUMNS), 0);
    this.#firstSource = first;
    const wanted = `${shape} ${network.first(unit)} ${first}`;
    if (wanted === this.#built) return;
    this.#built = wanted;
    byId("weight-pages").hidden = count <= COLUMNS;
    setText(byId("weight-place"), `${first + 1}–${first + COLUMNS} of ${count}`);
    for (const cell of this.#columns.flatMap(({ cells }) => cells)) cell.remove();
    const sources = Array.from({ length: Math.min(count, COLUMNS) }, (_, index) => first + index);
    this.#columns = [...sources, count].map((source) => weightColumn(this.#state, scene, source));
    this.#rows.forEach((row, index) => {
      row.append(...this.#columns.map(({ cells }) => cells[index]));
    });
  }
}

/**
 * @param {PageState} state
 * @param {Scene} scene
 * @param {number} source
 */
function weightColumn(state, scene, source) {
  const { network, unit } = scene;
  const number = network.first(unit) + source;
  const isThreshold = source === network.sizes[unit.layer - 1];
  const name = isThreshold ? "θ" : unitName(scene, { layer: unit.layer - 1, unit: source });
  const title = isThreshold ? "Threshold" : `Weight of ${name}`;
  const box = element("input", {
    id: `weight-${number}`,
    type: "text",
    className: "number",
    autocomplete: "off",
    ariaLabel: title,
  });
  // The box does the same job for keyboards and screen readers, in one stop.
  const slider = element("input", {
    type: "range",
    step: "0.01",
    tabIndex: -1,
    ariaHidden: "true",
  });
  const showText = numberBox(box, title, WEIGHTS, (weight) => {
    state.drag([[number, weight]], TYPED_PLACES);
    return state.commit();
  });
  box.onkeydown = (event) => {
    const nudge = { ArrowUp: 0.1, ArrowDown: -0.1 }[event.key];
    if (!nudge) return;
    event.preventDefault();
    const read = readNumber(box.value);
    if (read.problem === undefined) box.value = String(Number((read.value + nudge).toFixed(10)));
    box.dispatchEvent(new Event("change"));
  };
  slider.oninput = () => state.drag([[number, slider.valueAsNumber]]);
  slider.onchange = () => state.commit();
  const cells = [
    // Of "species: Gentoo", the class tells more.
    element("th", { scope: "col", title: name }, name.replace(/^.*?: /, "")),
    ...[1, 2, 3].map(() => element("td")),
    element("td", {}, box, slider),
  ];
  function show(/** @type {number} */ weight) {
    showText(asTyped(weight));
    if (!slider.matches(":active")) {
      const reach = Math.min(
        SLIDER_REACH * (1 + Math.floor(Math.abs(weight) / SLIDER_REACH)),
        MAX_WEIGHT,
      );
      Object.assign(slider, { min: -reach, max: reach, value: weight });
    }
    fillSlider(slider);
  }
  return { source, cells, show };
}

/** @param {Scene} scene */
function hint({ run, network }) {
  if (run.parameters.trainer === "evolution") {
    return "This is the fittest network of its generation. None of them learns anything.";
  }
  if (network.last > 1 && ["threshold", "sign"].includes(network.activations[1])) {
    return "These hidden units have no slope, so the delta rule cannot reach their weights.";
  }
  return run.stopped ? "" : "Learn one pattern to see the delta rule worked out.";
}

/** @type {(sheet: import("../core/surface.js").Sheet, activation: string, net: number) => void} */
function drawCurve({ context, width, height }, activation, net) {
  const activate = ACTIVATIONS[activation];
  const reach = activation === "logistic" ? 6 : 2;
  const [low, high] = [activate(-reach), activate(reach)].map(Math.round);
  const place = (/** @type {number} */ x, y = activate(x)) => ({
    x: 16 + ((width - 22) * (x / reach + 1)) / 2,
    y: height - 18 - ((height - 25) * (y - low)) / (high - low),
  });
  stroke(context, [place(-reach, 0), place(reach, 0)], "--line", 1);
  stroke(context, [place(0, low), place(0, high)], "--line", 1);
  const curve = Array.from({ length: 101 }, (_, index) => place(reach * (index / 50 - 1)));
  stroke(context, curve, "--ink", 1.5);
  fill(context, rounded(place(Math.min(Math.max(net, -reach), reach)), 9), "--accent");
  for (const y of [low, high]) label(context, brief(y), { x: 6, y: place(0, y).y }, { size: 10 });
  label(context, "y by net", { x: place(0).x, y: height - 6 }, { size: 10 });
}
