/** What an agent values: a sentence, and a compass for each thing that it can see. */

import { onAppearance, weightColour } from "../core/appearance.js";
import { byId, element, setText } from "../core/dom.js";
import { signed, words } from "../core/format.js";
import { symbol } from "./legend.js";
import { INNER, STRONGEST } from "./types.js";
import { inputOf, SIGHTS, WAYS, worth } from "./weights.js";

/** @import { Mind } from "./types.js" */

/** Half of the smallest weight that a gene can give, less rounding. */
const NOTABLE = 0.29;
const MOST_NAMED = 2;
const list = new Intl.ListFormat("en-GB");

/** @param {number} value */
const verdict = (value) => (value > NOTABLE ? "likes" : value < -NOTABLE ? "fears" : "neutral");

/** The strongest likes and fears. @param {{name: string, value: number}[]} tastes */
export function sentence(tastes) {
  const strongest = tastes.toSorted((one, other) => Math.abs(other.value) - Math.abs(one.value));
  const clauses = ["likes", "fears"].flatMap((verb) => {
    const named = strongest.filter(({ value }) => verdict(value) === verb).slice(0, MOST_NAMED);
    return named.length ? `${verb} ${list.format(named.map(({ name }) => name))}` : [];
  });
  return words(clauses.join(", ") || "cares little for anything that it sees");
}

export function mountTastes() {
  const tiles = SIGHTS.map(([kind, name]) => {
    const [compass, word] = [element("div", { role: "img" }, symbol(kind)), element("span")];
    byId("tastes").append(element("li", {}, compass, word));
    return { kind, name, compass, word };
  });
  /** @type {Mind | undefined} */
  let shown;

  /** @param {Mind} mind */
  function show(mind) {
    shown = mind;
    const tastes = tiles.map(({ kind, name, compass, word }) => {
      const values = WAYS.map((way) => worth(mind.inborn, inputOf(kind, way)));
      const value = values.reduce((sum, one) => sum + one) / values.length;
      const quarters = values.map(
        (one, i) => `${weightColour(one / STRONGEST)} 0 ${25 * (i + 1)}%`,
      );
      compass.style.background = `conic-gradient(from -45deg, ${quarters})`;
      const readings = values.map((one, i) => `${WAYS[i].name} ${signed(one, 1)}`);
      compass.title = `${words(name)}: ${readings.join(", ")}`;
      const isMixed = verdict(value) === "neutral" && values.some((one) => Math.abs(one) > 1);
      setText(word, isMixed ? "mixed" : verdict(value));
      return { name, value };
    });
    setText(byId("values-sentence"), sentence(tastes));
    const [energy, health, shelter] = [INNER.energy, INNER.health, INNER.in_tree].map((input) =>
      signed(worth(mind.inborn, input), 1),
    );
    const inner = `Values being fed ${energy}, healthy ${health}, in a tree ${shelter}.`;
    setText(byId("inner-tastes"), inner);
  }
  onAppearance(() => shown && show(shown));
  return show;
}
