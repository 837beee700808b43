/** The action weights, inborn beside learned. Each input's pair of weights is one arrow. */

import { onAppearance, weightColour } from "../core/appearance.js";
import { byId, element } from "../core/dom.js";
import { signed, words } from "../core/format.js";
import { symbol } from "./legend.js";
import { INNER, STRONGEST } from "./types.js";
import { inputOf, pull, SIGHTS, WAYS } from "./weights.js";

/** @import { Mind } from "./types.js" */
/** @typedef {{input: number, name: string, way?: (typeof WAYS)[number]}} Input */

const AGES = /** @type {const} */ (["inborn", "learned"]);

export function mountHabits() {
  /** @param {(Node | string)[]} heading @param {Input[]} inputs */
  function row(heading, inputs) {
    const cells = AGES.flatMap((age) =>
      inputs.map((input) => ({ ...input, age, node: element("td", {}, element("i")) })),
    );
    const header = element("th", { scope: "row" }, element("span", {}, ...heading));
    byId("habits").append(element("tr", {}, header, ...cells.map((cell) => cell.node)));
    return cells;
  }
  const cells = SIGHTS.flatMap(([kind, name]) =>
    row(
      [symbol(kind), words(name)],
      WAYS.map((way) => ({ input: inputOf(kind, way), name: `${name} to the ${way.name}`, way })),
    ),
  );
  const inner = Object.entries(INNER).map(([name, input]) => ({ name, input }));
  cells.push(...row(["Fed, fit, in tree, bias"], inner));
  /** @type {Mind | undefined} */
  let shown;

  /** @param {Mind} mind */
  function show(mind) {
    shown = mind;
    for (const { input, name, way, age, node } of cells) {
      const [{ x, y, high, low }, change] = [pull(mind[age], input), pull(mind.change, input)];
      const towards = way ? (x * way.x + y * way.y) / STRONGEST : 0;
      node.style.setProperty("--tint", weightColour(towards));
      node.style.setProperty("--turn", `${Math.atan2(y, x).toFixed(2)}rad`);
      const length = Math.min(Math.hypot(x, y) / STRONGEST, 1.2);
      node.style.setProperty("--scale", Math.sqrt(length).toFixed(2));
      node.classList.toggle("changed", age === "learned" && Boolean(change.high || change.low));
      node.title = `${words(name)}: high bit ${signed(high)}, low bit ${signed(low)}`;
    }
  }
  onAppearance(() => shown && show(shown));
  return show;
}
