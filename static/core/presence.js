/** Who controls the run and who watches it, and whether it is being saved. */

import { byId, setText } from "./dom.js";
import { downloadFrom } from "./exporting.js";
import { dropWatchKey } from "./identity.js";
import { dismiss, notify } from "./notices.js";

/** @import { Lab } from "./lab.js" */

/** An owner who only reloads is back sooner. */
const ABSENCE_MS = 2000;

/** @param {Lab} lab */
export function mountPresence(lab) {
  mountControls(lab);
  mountWatcher(lab);
  mountAudience(lab);
  lab.onStatus(() => warnIfUnsaved(lab));
  lab.onOpen(() => warnIfUnsaved(lab));
}

/** Controls sit in `<fieldset data-controls>`, which only a connected owner gets to use.
 * @param {Lab} lab */
function mountControls(lab) {
  const update = () => {
    for (const group of document.querySelectorAll("[data-controls]")) {
      group.toggleAttribute("disabled", !lab.owner || !lab.isConnected);
    }
  };
  lab.onOpen(update);
  lab.onConnection(update);
}

/** @param {Lab} lab */
function mountWatcher(lab) {
  const [text, back] = [byId("watching-text"), byId("watch-again", HTMLAnchorElement)];
  let [timer, wasAway] = [0, false];
  byId("take-copy").onclick = () => lab.takeCopy();
  function update() {
    clearTimeout(timer);
    byId("watching").hidden = lab.owner || !lab.id;
    back.hidden = !lab.owner || !history.state?.watched;
    back.href = `?${new URLSearchParams({ watch: history.state?.watched })}`;
    if (lab.status?.ownerIsHere !== false) {
      setText(text, wasAway ? "The owner is back." : "You are watching someone’s run.");
      return;
    }
    timer = setTimeout(() => {
      wasAway = true;
      setText(text, "The owner has left this run.");
    }, ABSENCE_MS);
  }
  lab.onStatus(update);
  lab.onOpen(update);
  lab.onDismissed((reason) => {
    if (reason === "moved") return location.reload();
    if (lab.owner && reason === "forgotten") {
      dropWatchKey(); // Or the old link would show the runs of whoever uses this tab next.
      return location.replace("/");
    }
    clearTimeout(timer);
    byId("watching").hidden = true;
    const why = lab.owner ? "This run is now open elsewhere." : "The owner has ended this link.";
    const onClick = () => location.assign(location.pathname);
    notify("dismissed", why, { tone: "warning", offers: [{ label: "Start your own", onClick }] });
  });
}

/** @param {Lab} lab */
function mountAudience(lab) {
  function update() {
    const watchers = lab.status?.watchers ?? 0;
    byId("audience").hidden = !lab.owner || !watchers;
    byId("share-audience").hidden = !lab.owner;
    for (const node of document.querySelectorAll("[data-watchers]")) {
      setText(node, `${watchers || "Nobody is"} watching`);
    }
  }
  for (const button of document.querySelectorAll("[data-end-link]")) {
    button.addEventListener("click", async () => {
      byId("share-dialog", HTMLDialogElement).close();
      if (!(await lab.command("end_link"))) return;
      dropWatchKey();
      dismiss("run");
      notify("run", "The watch link is ended. Share makes a new one.");
    });
  }
  lab.onStatus(update);
  lab.onOpen(update);
}

/** @param {Lab} lab */
function warnIfUnsaved(lab) {
  const problem = lab.owner && lab.status?.savingProblem;
  if (!problem) return dismiss("unsaved");
  const onClick = () => downloadFrom(`/experiments/${lab.id}/file`);
  notify("unsaved", `The server cannot save this run (${problem}). Download it to keep it.`, {
    tone: "error",
    offers: [{ label: "Download the run", onClick }],
  });
}
