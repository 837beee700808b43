/** Surgery on one agent, and its marks before and after. */

import { byId, element, setText } from "../core/dom.js";
import { percent } from "../core/format.js";
import { NO_SURGERY } from "./page-state.js";

/** @import { PageState } from "./page-state.js" */
/** @import { TrialPlayer } from "./trial-player.js" */
/** @import { Retest } from "./types.js" */

/** @param {PageState} state @param {TrialPlayer} player */
export function mountScalpel(state, player) {
  const [cut, heal] = [byId("cut", HTMLInputElement), byId("heal", HTMLButtonElement)];
  const units = byId("units");
  cut.onchange = () => state.operate({ cut: cut.checked });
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
    heal.disabled = !surgery.cut && !surgery.silenced.length;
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
