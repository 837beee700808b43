/** All 48 mazes to choose from, with those that the agent fails marked. */

import { byId, element, setText } from "../core/dom.js";
import { fit } from "../core/drawing.js";
import { Surface } from "../core/surface.js";
import { drawThumbnail, PLAN } from "./plan.js";

/** @import { Reading } from "./reading.js" */
/** @import { Layout, Setting } from "./types.js" */

/** @param {Reading} reading */
export function mountGallery(reading) {
  const dialog = byId("gallery", HTMLDialogElement);
  const roaming = byId("roaming", HTMLInputElement);
  /** @type {HTMLButtonElement[]} */
  let buttons = [];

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
      reading.watch({ maze: layout.maze });
      dialog.close();
    };
    byId(layout.unseen ? "unseen-mazes" : "training-mazes").append(button);
    return button;
  }

  roaming.onchange = () => {
    reading.roaming = roaming.checked;
  };
  byId("choose-maze").onclick = async () => {
    const [atlas, strategy] = await Promise.all([reading.atlas(), reading.ask("strategy")]);
    if (!atlas || !strategy) return;
    if (!buttons.length) buttons = atlas.mazes.map(thumbnail);
    const { maze, start } = reading.setting;
    /** @type {Setting[]} */
    const failures = strategy.failures.filter(
      (/** @type {Setting} */ each) => each.start === start,
    );
    buttons.forEach((button, index) => {
      const failed = failures.some((each) => each.maze === index + 1);
      button.classList.toggle("failed", failed);
      button.ariaLabel = `Maze ${index + 1}${failed ? ", failed" : ""}`;
      button.ariaPressed = String(index + 1 === maze);
    });
    const passed = `${buttons.length - failures.length} of ${buttons.length}`;
    const key = failures.length ? " A cross marks the others." : "";
    setText(
      byId("gallery-marks"),
      `From the ${start} room, this agent reaches the best outcome in ${passed}.${key}`,
    );
    roaming.checked = reading.roaming;
    dialog.showModal();
    buttons[maze - 1].focus();
  };
}
