/** Surgery on one agent, and its marks before and after. */

import { colour } from "../core/appearance.js";
import { byId, element, setText } from "../core/dom.js";
import { percent } from "../core/format.js";
import { Plot } from "../core/plot.js";
import { KIND_COLOURS } from "./charts.js";
import { NO_SURGERY } from "./page-state.js";
import { KINDS } from "./types.js";

/** @import { PageState } from "./page-state.js" */
/** @import { TrialPlayer } from "./trial-player.js" */
/** @import { Retest } from "./types.js" */

/** The curves often lie on top of each other. */
const DASHES = [undefined, [6, 4], undefined];

/** @param {PageState} state @param {TrialPlayer} player */
export function mountScalpel(state, player) {
  const [cut, heal] = [byId("cut", HTMLInputElement), byId("heal", HTMLButtonElement)];
  const units = byId("units");
  cut.onchange = () => state.operate({ cut: cut.checked, weakened: 0 });
  heal.onclick = () => state.choose(NO_SURGERY);

  /** @param {number} index */
  function unitButton(index) {
    const button = element("button", {}, element("b", {}, `${index + 1}`), element("small"));
    button.onclick = () => state.toggleUnit(index + 1);
    button.onpointerenter = () => player.focusOn(index);
    button.onfocus = () => button.matches(":focus-visible") && player.focusOn(index);
    button.onpointerleave = button.onblur = () => player.focusOn(-1);
    return button;
  }

  state.onChoice(() => {
    const { agent, surgery } = state;
    cut.disabled = Boolean(agent?.lobectomy);
    cut.checked = surgery.cut || cut.disabled;
    heal.disabled = !surgery.cut && !surgery.weakened && !surgery.silenced.length;
  });

  /** @param {Retest} retest */
  function show(retest) {
    showMarks(retest);
    // Kept if possible, so that the keyboard's focus stays where it is.
    if (units.children.length !== retest.losses.length) {
      units.replaceChildren(...retest.losses.map((_, index) => unitButton(index)));
    }
    retest.losses.forEach((loss, index) => {
      const [button, silenced] = [
        units.children[index],
        state.surgery.silenced.includes(index + 1),
      ];
      const change = `${loss > 0 ? "−" : loss < 0 ? "+" : ""}${Math.abs(loss)}`;
      button.ariaPressed = String(silenced);
      button.ariaLabel = `Silence unit ${index + 1}${silenced ? "" : `: ${change} trials`}`;
      button.classList.toggle("spare", loss <= 0);
      setText(button.children[1], silenced ? "✕" : change);
    });
  }

  state.keepAnswered({
    question: () => (state.choice.tab === "retest" ? { query: "retest" } : null),
    show,
    marks: [byId("marks"), byId("stuck"), units],
  });
  mountWeakening(state);
}

/** The slider, whose far end is the cut, and a curve for each room. @param {PageState} state */
function mountWeakening(state) {
  const slider = byId("weakened", HTMLInputElement);
  const plot = new Plot(byId("weakening"), {
    title: "Correct first doors as the links weaken",
    xTitle: "% weakened",
    yTitle: "correct",
    yRange: [0, 1],
    format: percent,
    decorate({ ctx: context, bbox, valToPos }, scale) {
      const x = valToPos(slider.valueAsNumber, "x", true);
      context.fillStyle = colour("--cut");
      context.fillRect(x - scale, bbox.top, 2 * scale, bbox.height);
    },
  });
  /** @type {import("../core/plot.js").Line[]} */
  let lines = [];

  slider.oninput = () => {
    const share = slider.valueAsNumber / 100;
    state.operate({ cut: share === 1, weakened: share === 1 ? 0 : share });
  };
  state.onChoice(() => {
    const { cut, weakened } = state.surgery;
    slider.disabled = Boolean(state.agent?.lobectomy);
    slider.valueAsNumber = cut || slider.disabled ? 100 : Math.round(100 * weakened);
    slider.style.setProperty("--fill", `${slider.value}%`);
    setText(byId("weakened-text"), `${slider.value}%`);
    if (state.choice.tab === "retest") plot.show(lines, slider.valueAsNumber);
  });
  const request = { cut: false, weakened: 0 };
  state.keepAnswered({
    question: () => (state.choice.tab === "retest" ? { query: "weakening", request } : null),
    show({ weakened, correct }) {
      const x = weakened.map((share) => Math.round(100 * share));
      lines = KINDS.map((kind, index) => ({
        label: kind,
        colour: KIND_COLOURS[index],
        dash: DASHES[index],
        x,
        y: correct[kind],
      }));
      plot.show(lines, slider.valueAsNumber);
    },
    marks: [byId("weakening")],
  });
}

/** @param {Retest} retest */
function showMarks({ before, after, stuck }) {
  byId("stuck").hidden = !stuck;
  setText(byId("stuck"), `In ${stuck} of 144 trials it never takes a door, which counts as wrong.`);
  for (const name of Object.keys(before)) {
    const row = byId(`mark-${name}`);
    row.style.setProperty("--before", `${100 * before[name]}%`);
    row.style.setProperty("--after", `${100 * after[name]}%`);
    row.classList.toggle("worse", after[name] < before[name]);
    setText(row.children[2], percent(before[name]));
    setText(row.children[3], percent(after[name]));
  }
}
