/** All 48 mazes to choose from, with those that the agent fails marked. */

import { byId, element, setText } from "../core/dom.js";
import { fit } from "../core/drawing.js";
import { Surface } from "../core/surface.js";
import { drawThumbnail, PLAN } from "./plan.js";

/** @import { PageState } from "./page-state.js" */
/** @import { Layout, Setting } from "./types.js" */

/** @param {PageState} state */
export function mountGallery(state) {
  const dialog = byId("gallery", HTMLDialogElement);
  const roaming = byId("roaming", HTMLInputElement);
  /** @type {HTMLButtonElement[]} */
  let buttons = [];
  /** @type {Setting[] | null} */
  let allFailures = null;

  /** @param {Layout} layout */
  function thumbnail(layout) {
    const canvas = element("canvas", { ariaHidden: "true" });
    new Surface(canvas, null, ({ context, width, height }) => {
      fit(context, [width, height], PLAN);
      drawThumbnail(context, layout);
    });
    const button = element(
      "button",
      { title: layout.description },
      canvas,
      element("span", {}, `${layout.maze}`),
    );
    button.onclick = () => {
      state.watch({ maze: layout.maze });
      dialog.close();
    };
    byId(layout.unseen ? "unseen-mazes" : "training-mazes").append(button);
    return button;
  }

  function show() {
    const { maze, start } = state.choice;
    roaming.checked = state.choice.roaming;
    const failures = allFailures?.filter((each) => each.start === start) ?? [];
    buttons.forEach((button, index) => {
      const failed = failures.some((each) => each.maze === index + 1);
      button.classList.toggle("failed", failed);
      button.ariaLabel = `Maze ${index + 1}${failed ? ", failed" : ""}`;
      button.ariaPressed = String(index + 1 === maze);
    });
    if (!allFailures) return;
    const passed = `${buttons.length - failures.length} of ${buttons.length}`;
    const key = failures.length ? " A cross marks the others." : "";
    setText(
      byId("gallery-marks"),
      `From the ${start} room, this agent reaches the best outcome in ${passed}.${key}`,
    );
  }

  const refresh = state.keepAnswered({
    question: () => (dialog.open ? { query: "strategy" } : null),
    show({ failures }) {
      allFailures = failures;
      show();
    },
    marks: [...byId("gallery-mazes").children],
  });
  state.onChoice(show);
  roaming.onchange = () => state.choose({ roaming: roaming.checked });
  byId("choose-maze").onclick = async () => {
    const { mazes } = await state.atlas;
    if (!buttons.length) buttons = mazes.map(thumbnail);
    show();
    dialog.showModal();
    refresh();
    buttons[state.choice.maze - 1].focus();
  };
}
