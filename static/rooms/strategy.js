/** The agent's strategy as a decision tree, beside the source's three cases. */

import { byId, element, setText } from "../core/dom.js";
import { words } from "../core/format.js";
import { MAZES } from "./types.js";

/** @import { PageState } from "./page-state.js" */
/** @import { Branch, Setting, SourceCase, Strategy } from "./types.js" */

/** In a larger tree, the branches that go by the colours start folded. */
const MOST_OPEN_LEAVES = 12;

/** @param {Setting} one @param {Setting} other */
const same = (one, other) => one.maze === other.maze && one.start === other.start;

/** @param {PageState} state @param {(setting: Setting) => void} watch */
export function mountStrategy(state, watch) {
  /** Each part of the tab, with the trials that pass through it. @type {Map<HTMLElement, Setting[]>} */
  const parts = new Map();

  function markTrial() {
    for (const [part, trials] of parts) {
      part.classList.toggle(
        "taken",
        trials.some((each) => same(each, state.choice)),
      );
    }
  }

  /** @param {Branch} branch @param {Strategy} strategy */
  function item(branch, strategy) {
    const ending = branch.branches.length ? null : leafButton(branch, strategy.failures);
    const moves = branch.moves && element("b", {}, branch.moves);
    const row = ending ?? element("p");
    row.classList.add("row");
    row.prepend(element("span", { className: "answer" }, words(branch.answer ?? "")), moves);
    const node = element("li", {}, row, ...sequel(branch, strategy));
    parts.set(node, branch.trials);
    return node;
  }

  /** Each click plays the next of its trials, those that go wrong first.
   * @param {Branch} leaf @param {Setting[]} failures */
  function leafButton(leaf, failures) {
    const { trials, best } = leaf;
    const failed = (/** @type {Setting} */ trial) =>
      Number(failures.some((each) => same(each, trial)));
    const examples = trials.toSorted((one, other) => failed(other) - failed(one));
    const title = `The best outcome in ${best} of ${trials.length} trials. Click to watch one.`;
    const onclick = () => {
      const shown = examples.findIndex((each) => same(each, state.choice));
      watch(examples[(shown + 1) % examples.length]);
    };
    return element("button", { title, onclick }, tally(leaf));
  }

  /** @param {Branch} branch @param {Strategy} strategy @returns {HTMLElement[]} */
  function sequel(branch, strategy) {
    if (!branch.branches.length) return [];
    const list = element("ul", {}, ...branch.branches.map((each) => item(each, strategy)));
    if (!branch.by_colours) return [questionOf(branch), list];
    const summary = element("summary", {}, branch.question, tally(branch));
    return [element("details", { open: strategy.leaves <= MOST_OPEN_LEAVES }, summary, list)];
  }

  /** @param {SourceCase} each @param {number} index */
  function caseButton(each, index) {
    const button = element(
      "button",
      { onclick: () => watch(each) },
      element("b", {}, `Case ${index + 1}`, element("small", {}, `Fig. ${each.figure}`)),
      element("span", {}, each.summary),
      element("i", { className: "tag" }, each.alike ? "same here" : "differs here"),
    );
    parts.set(button, [each]);
    return button;
  }

  /** @param {Strategy} strategy */
  function show(strategy) {
    const { tree, like_source: alike, cases } = strategy;
    const all = tree.trials.length;
    parts.clear();
    const root =
      tree.question && !tree.moves
        ? sequel(tree, strategy)
        : [element("ul", {}, item({ ...tree, answer: "always" }, strategy))];
    byId("tree").replaceChildren(...root);
    byId("cases").replaceChildren(...cases.map(caseButton));
    setText(byId("tree-score"), `best outcome in ${tree.best} of ${all} trials`);
    setText(byId("likeness"), `this agent thinks the same in ${alike} of ${all} trials`);
    setText(byId("imagines"), imaginingInWords(strategy));
    markTrial();
  }

  state.keepAnswered({
    question: () => (state.choice.tab === "strategy" ? { query: "strategy" } : null),
    show,
    marks: [...byId("strategy").children],
  });
  state.onChoice(markTrial);
}

/** @param {Branch} branch */
function tally({ trials, best }) {
  const className = best < trials.length ? "tally failed" : "tally";
  return element("span", { className }, `${best}/${trials.length}`);
}

/** @param {Strategy} strategy */
function imaginingInWords({ imagines }) {
  const [commonest] = Object.entries(imagines).sort((one, other) => other[1] - one[1]);
  if (!commonest) return "This agent imagines nothing there.";
  return `This agent first imagines ${commonest[0]}, in ${commonest[1]} of ${MAZES} mazes.`;
}

/** @param {Branch} branch */
function questionOf({ question, mark }) {
  const tag = element("i", { className: `tag ${mark}` }, mark);
  return element("p", { className: `question ${mark}` }, `${question} `, tag);
}
