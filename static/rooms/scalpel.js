/** Surgery on one agent, and its marks before and after. */

import { byId, element, setText } from "../core/dom.js";
import { percent } from "../core/format.js";
import { NO_SURGERY } from "./reading.js";

/** @import { Reading } from "./reading.js" */
/** @import { Theatre } from "./theatre.js" */
/** @typedef {{before: Record<string, number>, after: Record<string, number>, stuck: number, losses: number[]}} Retest */

/** @param {Reading} reading @param {Theatre} theatre */
export function mountScalpel(reading, theatre) {
  const [cut, heal] = [byId("cut", HTMLInputElement), byId("heal", HTMLButtonElement)];
  const units = byId("units");
  cut.onchange = () => reading.operate({ cut: cut.checked });
  heal.onclick = () => reading.choose(NO_SURGERY);

  /** @param {number} index */
  function unitButton(index) {
    const button = element("button", {}, element("b", {}, `${index + 1}`), element("small"));
    button.onclick = () => reading.toggleUnit(index + 1);
    button.onpointerenter = () => theatre.focusOn(index);
    button.onfocus = () => button.matches(":focus-visible") && theatre.focusOn(index);
    button.onpointerleave = button.onblur = () => theatre.focusOn(-1);
    return button;
  }

  reading.onChoice(() => {
    const { agent, surgery } = reading;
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
        reading.surgery.silenced.includes(index + 1),
      ];
      const change = `${loss > 0 ? "−" : loss < 0 ? "+" : ""}${Math.abs(loss)}`;
      button.ariaPressed = String(silenced);
      button.ariaLabel = `Silence unit ${index + 1}${silenced ? "" : `: ${change} trials`}`;
      button.classList.toggle("spare", loss <= 0);
      setText(button.children[1], silenced ? "✕" : change);
    });
  }

  reading.keepAnswered({
    question: () => (reading.choice.tab === "retest" ? { query: "retest" } : null),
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
