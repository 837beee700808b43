/** The table of patterns, with the network's answer to each. */

import { byId, element, setText } from "../core/dom.js";
import { count, percent } from "../core/format.js";
import { winner } from "./drawing.js";
import { brief, patternName, twoClasses, unscaled } from "./naming.js";
import { thumbnail } from "./pixels.js";

/** @import { PageState, Pattern, Scene } from "./page-state.js" */
/** @import { Outline } from "./types.js" */

const PAGE = 20;
const MOST_BIT_COLUMNS = 4;

export class PatternTable {
  #state;
  #table = byId("patterns", HTMLTableElement);
  /** @type {{pattern: Pattern, row: HTMLElement, answer: HTMLElement, verdict: HTMLElement}[]} */
  #rows = [];
  #first = 0;
  /** Where the rows on show begin, or −1 while they are on their way. */
  #listed = -1;

  /** @param {PageState} state */
  constructor(state) {
    this.#state = state;
    state.onScene((scene, reshaped) => {
      if (reshaped) this.#start(scene.outline);
      this.#mark(scene);
    });
    const missing = () =>
      state.scene && this.#listed !== this.#first ? { first: this.#first, count: PAGE } : null;
    state.follow({
      query: "page",
      request: missing,
      marks: [this.#table],
      take: ({ patterns }, { first }) => {
        this.#list(/** @type {Scene} */ (state.scene).outline, patterns, first);
        state.refresh();
      },
    });
    for (const [id, by] of Object.entries({ "earlier-patterns": -PAGE, "later-patterns": PAGE })) {
      byId(id).onclick = () => {
        const span = PAGE * Math.ceil((state.scene?.outline.count ?? 1) / PAGE);
        this.#first = (this.#first + by + span) % span;
        state.refresh();
      };
    }
  }

  /** @param {Outline} outline */
  #start(outline) {
    const whole = outline.count <= outline.mostPatterns && outline.sample.length === outline.count;
    byId("pattern-pages").hidden = whole;
    this.#first = 0;
    this.#list(outline, whole ? outline.sample : [], whole ? 0 : -1);
  }

  /** @type {(outline: Outline, patterns: Pattern[], first: number) => void} */
  #list(outline, patterns, first) {
    this.#listed = first;
    const place = `${count(first + 1)}–${count(first + patterns.length)} of ${count(outline.count)}`;
    setText(byId("pattern-place"), place);
    const spelt = outline.bits && outline.inputNames.length <= MOST_BIT_COLUMNS;
    const named = Boolean(outline.sample[0].name);
    const title = spelt && !named ? outline.inputNames.join(" ") : "Pattern";
    const heads = [title, "Target", "Answer", "Right"].map((text, column) =>
      element(
        "th",
        { scope: "col" },
        element("span", { className: column === 3 ? "visually-hidden" : "" }, text),
      ),
    );
    this.#rows = patterns.map((pattern) => {
      const name = named || spelt ? pattern.name : `no. ${count(pattern.row + 1)}`;
      const picker = element(
        "button",
        { className: "pick", title: patternName(outline, pattern) },
        element("span", {}, name),
      );
      if (outline.side) picker.prepend(thumbnail(outline.side, pattern.inputs));
      else if (spelt)
        picker.append(element("span", { className: "bits" }, Array.from(pattern.inputs).join(" ")));
      const [answer, verdict] = [element("td"), element("td")];
      const cells = [
        element("th", { scope: "row" }, picker),
        element("td", {}, inWords(outline, pattern.targets, pattern.targets)),
        answer,
        verdict,
      ];
      const row = element("tr", { className: pattern.testing ? "testing" : "" }, ...cells);
      if (pattern.testing)
        picker.append(element("span", { className: "visually-hidden" }, ", for testing"));
      row.onclick = () => this.#state.selectPattern(pattern);
      return { pattern, row, answer, verdict };
    });
    this.#table.createTHead().replaceChildren(element("tr", {}, ...heads));
    this.#table.tBodies[0].replaceChildren(...this.#rows.map(({ row }) => row));
    this.#table.style.setProperty("--answer-length", String(answerLength(outline)));
  }

  /** @param {Scene} scene */
  #mark({ network, outline, pattern: current, run }) {
    const marked = run.parameters.task !== "table" || outline.marking !== "near";
    const marks = this.#rows.map(({ pattern, row, answer, verdict }) => {
      const { outputs, shares, right } = network.answer(pattern, outline.marking);
      setText(answer, inWords(outline, shares, outputs));
      setText(verdict, marked ? (right ? "✓" : "✗") : "");
      row.classList.toggle("wrong", marked && !right);
      row.classList.toggle("current", pattern.row === current.row);
      return { right, testing: pattern.testing };
    });
    byId("tally-line").hidden = run.parameters.task === "table";
    const tally = (/** @type {boolean} */ tests) => {
      if (marks.length < outline.count)
        return percent(run.metrics[tests ? "test_accuracy" : "accuracy"]);
      const group = marks.filter(({ testing }) => testing === tests);
      return `${group.filter(({ right }) => right).length} of ${group.length}`;
    };
    const tested = Number.isNaN(run.metrics.test_error) ? "" : `, ${tally(true)} in the test`;
    setText(byId("tally"), `${tally(false)} right${tested}`);
  }
}

/** In characters, so that the names get the rest of the width. @param {Outline} outline */
function answerLength(outline) {
  const longest = (/** @type {string[]} */ names) => Math.max(...names.map((name) => name.length));
  if (outline.marking === "highest") return longest(outline.targetNames);
  const usual = outline.marking === "near" ? "−1,234" : "0.5";
  const lengths = outline.targetNames.map((_, unit) =>
    longest(twoClasses(outline, unit) ?? [usual]),
  );
  return lengths.reduce((sum, length) => sum + 1 + length);
}

/** @type {(outline: Outline, shares: ArrayLike<number>, values: ArrayLike<number>) => string} */
function inWords(outline, shares, values) {
  if (outline.marking === "highest") {
    const best = winner(shares);
    return Array.from(shares).lastIndexOf(shares[best]) > best
      ? "a tie"
      : outline.targetNames[best];
  }
  const write = (/** @type {number} */ value, /** @type {number} */ unit) => {
    const pair = twoClasses(outline, unit);
    if (pair) return shares[unit] === 0.5 ? "a tie" : pair[Number(shares[unit] > 0.5)];
    return outline.marking === "near"
      ? unscaled(outline, outline.inputNames.length + unit, shares[unit])
      : brief(value, values.length > 1 ? 1 : 2);
  };
  return Array.from(values, write).join(" ");
}
