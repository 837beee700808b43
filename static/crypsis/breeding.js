/** The genetic algorithm on the real genomes: how the living generation came from the last. */

import { byId, setText } from "../core/dom.js";
import { count } from "../core/format.js";
import { Surface } from "../core/surface.js";
import { pickGenes } from "./genome.js";
import { Inheritance } from "./inheritance.js";
import { Ranking } from "./ranking.js";

/** @import { PageState } from "./page-state.js" */
/** @import { Family, Genome, Lab } from "./types.js" */

/** @param {Lab} lab @param {PageState} state */
export function mountBreeding(lab, state) {
  /** @type {{ranking: Ranking, inheritance: Inheritance} | null} */
  let shown = null;
  let marked = 0;
  const upper = new Surface(byId("ranking", HTMLCanvasElement), "Ranking", (sheet) => {
    shown?.ranking.draw(sheet);
  });
  const lower = new Surface(byId("inheritance", HTMLCanvasElement), "Inheritance", (sheet) => {
    shown?.inheritance.draw(sheet, marked);
  });

  /** @param {(gene: number) => number} move */
  function mark(move) {
    if (!shown) return;
    const strip = shown.inheritance.strip(lower.width);
    marked = Math.min(move(marked), strip.weights);
    setText(byId("gene-sum"), `${strip.name(marked)}: ${shown.inheritance.sum(marked)}`);
    lower.invalidate();
  }

  /** @param {Family} family */
  function show(family) {
    const { parent } = family;
    shown = parent && {
      ranking: new Ranking(family),
      inheritance: new Inheritance(family, parent),
    };
    byId("unbred").hidden = Boolean(shown);
    byId("bred").hidden = !shown;
    if (!shown) return;
    const { ranking, inheritance } = shown;
    const texts = describe(family, ranking, inheritance);
    for (const [stage, text] of Object.entries(texts)) setText(byId(`${stage}-text`), text);
    setText(byId("ranking-reading"), "");
    mark(() => inheritance.mostChanged);
    upper.invalidate();
  }

  state.keepAnswered({
    query: "family",
    question({ step }) {
      const request = { creature: state.choice.creature ?? 0 };
      return state.choice.tab === "breeding" ? { request, moment: step } : null;
    },
    show,
    marks: [byId("breeding")],
    restMs: 150,
  });
  upper.canvas.onclick = (event) => {
    const child = shown?.ranking.childAt(upper.locate(event), upper);
    if (child !== undefined) state.choose({ creature: child });
  };
  upper.canvas.onpointermove = (event) =>
    setText(byId("ranking-reading"), shown?.ranking.readingAt(upper.locate(event), upper) ?? "");
  upper.canvas.onpointerleave = () => setText(byId("ranking-reading"), "");
  pickGenes(
    lower.canvas,
    (event) => shown?.inheritance.strip(lower.width).geneAt(lower.locate(event).x) ?? -1,
    mark,
  );
  byId("next-child").onclick = () => {
    if (!shown) return;
    const { children, family } = shown.ranking;
    const now = children.indexOf(state.choice.creature ?? family.child.number);
    state.choose({ creature: children[(now + 1) % children.length] });
  };

  const crossover = byId("crossover", HTMLInputElement);
  const showCrossover = () => {
    crossover.checked = Boolean(state.snapshot?.parameters.crossover);
  };
  crossover.onchange = async () => {
    const accepted = await lab.change({ crossover: Number(crossover.checked) }, state.choice.run);
    if (!accepted) showCrossover();
  };
  state.onChoice(showCrossover);
}

/** @param {Family} family @param {Ranking} ranking @param {Inheritance} inheritance */
function describe(family, { places }, { changes }) {
  const { generation, elders, breeders, bySurvival, parent, mate, child, fromMate } = family;
  const rank = (/** @type {Genome | null} */ elder) => places[elder?.number ?? 0] + 1;
  const [taken, units] = [elders.alive.filter((alive) => !alive).length, fromMate.length - 1];
  const merit = bySurvival ? "survival" : "berries eaten";
  const fates = taken ? `Faint bars: the ${taken} taken.` : "None was taken.";
  const mutated = changes.slice(0, -1).filter(Boolean).length;
  const given = fromMate.slice(0, units).filter(Boolean).length;
  const whichMate = mate?.number === parent?.number ? "the same one again" : `ranked ${rank(mate)}`;
  return {
    ranking: `Generation ${count(generation - 1)}, by ${merit}. ${fates}`,
    selection:
      `Parents were drawn from the best ${breeders}. ` +
      `Child ${child.number} drew the one ranked ${rank(parent)}.`,
    crossover: mate
      ? `Its mate, ${whichMate}, gave ${given} of the ${units} hidden units` +
        `${fromMate[units] ? " and" : ", but not"} the colour.`
      : "None: this child began as a copy of its one parent.",
    mutation: family.shuffled
      ? "The weights have been shuffled since birth, which hides their mutations."
      : `Noise changed ${mutated} of its ${changes.length - 1} weights` +
        `${changes.at(-1) ? " and" : ", but not"} its colour.`,
  };
}
