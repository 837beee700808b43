/** The scrubber under the stage, with the edits marked on it. */

import { byId, element, fillSlider, setText } from "./dom.js";
import { count, percent } from "./format.js";

/** @import { Lab } from "./lab.js" */
/** @import { Snapshot } from "./types.js" */

const SCRUB_INTERVAL_MS = 60;

/** @param {Lab} lab */
export function mountTimeline(lab) {
  const slider = byId("timeline", HTMLInputElement);
  const marks = byId("timeline-marks");
  /** @type {number | null} */
  let wanted = null;
  let scrubbing = false;

  slider.oninput = async () => {
    wanted = slider.valueAsNumber;
    fillSlider(slider);
    if (scrubbing) return;
    scrubbing = true;
    lab.command("pause");
    while (wanted !== null) {
      const step = wanted;
      wanted = null;
      await lab.command("seek", { step });
      await new Promise((resume) => setTimeout(resume, SCRUB_INTERVAL_MS));
    }
    scrubbing = false;
    if (lab.snapshot) show(lab.snapshot);
  };

  lab.onSetup(({ setup }) => {
    marks.replaceChildren(
      ...setup.edits.map(({ step, label }) => {
        const title = `${lab.model.stepName} ${count(step)}: ${label}`;
        const mark = element("button", { className: "mark", title, ariaLabel: title });
        mark.style.setProperty("--at", String(step - setup.earliest));
        mark.onclick = () => lab.command("pause").then(() => lab.command("seek", { step }));
        return mark;
      }),
    );
  });

  /** @param {Snapshot} snapshot */
  function show(snapshot) {
    const end = Math.max(snapshot.horizon, snapshot.seeking?.step ?? 0);
    marks.style.setProperty("--span", String(Math.max(end - snapshot.setup.earliest, 1)));
    if (!scrubbing) {
      Object.assign(slider, { min: snapshot.setup.earliest, max: end });
      slider.valueAsNumber = snapshot.seeking?.step ?? snapshot.step;
      fillSlider(slider);
    }
    const hashes = snapshot.runs.flatMap((run) => run.hash ?? []).join(" ");
    const hash = byId("hash");
    setText(hash, hashes);
    hash.title = `The state's hash, as the command line prints it: ${hashes}`;
    setText(byId("timeline-end"), snapshot.seeking ? percent(snapshot.seeking.share) : count(end));
  }
  lab.onFrame(show);
}
