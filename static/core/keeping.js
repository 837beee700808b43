/** Keeps the ways back to a run: its address, its entry in My runs, and Undo. */

import { address, settingsQuery, showQuery, switchTo } from "./address.js";
import { colour } from "./appearance.js";
import { byId, element, setText } from "./dom.js";
import { count } from "./format.js";
import { addressOf, entry, listed, remember } from "./my-runs.js";
import { notify } from "./notices.js";
import { readView } from "./page-view.js";

/** @import { Lab } from "./lab.js" */

const ENTRY_INTERVAL_MS = 1000;
const PICTURE_INTERVAL_MS = 5000;
const PICTURE = { width: 320, height: 180 };
const LINK_DELAY_MS = 300;

/** @param {Lab} lab */
export function mountKeeping(lab) {
  keepAddress(lab);
  keepEntry(lab);
  mountUndo(lab);
  offerLastRun(lab);
}

/** Settings alone would start another run than an edited one, so that gets a replay link.
 * @param {Lab} lab */
function keepAddress(lab) {
  /** The run and the edits that an opened replay link stands for. @type {string | undefined} */
  let arrivedAt = new URLSearchParams(location.search).has("replay") ? undefined : "";
  let timer = 0;
  function update() {
    clearTimeout(timer);
    const { key, snapshot, edition } = lab;
    if (!key || !snapshot) return;
    const { seed, firstParameters, edits, editsMade } = snapshot.setup;
    const run = JSON.stringify([key, edits]);
    arrivedAt ??= run;
    // After a rewind, a new link would lack the edits that lie ahead.
    const isRewound = edits.some(({ step }) => step > snapshot.step);
    if ((run === arrivedAt || isRewound) && location.search.includes("replay=")) return;
    const settings = settingsQuery(lab.model, seed, firstParameters);
    if (!editsMade) return showQuery(settings);
    timer = setTimeout(async () => {
      const query = await lab.request("share", { view: readView() }).then(
        ({ replay }) => `replay=${replay}`,
        (error) => (error.kind === "offline" ? null : settings),
      );
      if (query && lab.edition === edition) showQuery(query);
    }, LINK_DELAY_MS);
  }
  lab.onSetup(update);
  lab.onOpen(update);
}

/** @param {Lab} lab */
function keepEntry(lab) {
  let [recorded, pictured, picturedAt] = ["", "", -Infinity];
  /** @param {number} pictureAge A picture is taken unless the last is younger than this. */
  function record(pictureAge) {
    const { key, snapshot, model } = lab;
    // On the way to another run, the address is already that one's.
    if (!key || !snapshot || !lab.isOpen || history.state?.key !== key) return;
    const changes = {
      kind: /** @type {const} */ ("run"),
      model: model.name,
      address: address(),
      title: `${model.title}, seed ${snapshot.setup.seed}`,
      progress: `${model.stepName} ${count(snapshot.step)}`,
      horizon: snapshot.horizon,
      // The tab may close before the server has answered its first edit.
      listed: Boolean(lab.status?.touched || entry(key)?.edits?.length),
    };
    const now = JSON.stringify([key, changes, lab.edition, lab.status?.view]);
    if (now !== recorded) remember(key, { ...changes, date: Date.now() });
    recorded = now;
    if (!changes.listed || now === pictured || performance.now() - picturedAt < pictureAge) return;
    [pictured, picturedAt] = [now, performance.now()];
    remember(key, { picture: stagePicture() });
  }
  setInterval(() => record(PICTURE_INTERVAL_MS), ENTRY_INTERVAL_MS);
  // A tab can be closed with no warning, so a run at rest is recorded at once.
  lab.onFrame((snapshot) => snapshot.playing || snapshot.seeking || record(Infinity));
  lab.onOpen(() => record(Infinity));
  lab.onLeaving(() => record(0));
}

/** The stage's canvases as they are laid out, small. */
function stagePicture() {
  const shown = [...document.querySelectorAll(".stage canvas")]
    .map((canvas) => ({ canvas, box: canvas.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 60 && box.height > 60);
  if (!shown.length) return undefined;
  /** @param {"left" | "top" | "right" | "bottom"} side */
  const edges = (side) => shown.map(({ box }) => box[side]);
  const [left, top] = [Math.min(...edges("left")), Math.min(...edges("top"))];
  const [width, height] = [Math.max(...edges("right")) - left, Math.max(...edges("bottom")) - top];
  const picture = element("canvas", PICTURE);
  const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  const scale = Math.max(PICTURE.width / width, PICTURE.height / height);
  Object.assign(context, { fillStyle: colour("--card"), imageSmoothingQuality: "high" });
  context.fillRect(0, 0, PICTURE.width, PICTURE.height);
  context.setTransform(scale, 0, 0, scale, (PICTURE.width - scale * width) / 2, 0);
  for (const { canvas, box } of shown) {
    if (!(canvas instanceof HTMLCanvasElement) || !canvas.width) continue;
    context.drawImage(canvas, box.left - left, box.top - top, box.width, box.height);
  }
  return picture.toDataURL("image/jpeg", 0.7);
}

/** @param {Lab} lab */
function mountUndo(lab) {
  const button = byId("undo");
  lab.onOpen(() => {
    const previous = entry(lab.key)?.previous;
    const before = entry(previous?.key);
    button.hidden = !before?.address;
    if (!previous || !before) return;
    button.title = `Back to the run before ${previous.cause}: ${before.title}, ${before.progress}`;
    button.onclick = () => {
      lab.prepareToLeave();
      switchTo(before.address, { key: before.key, undone: lab.key });
    };
  });
  const undone = entry(history.state?.undone);
  if (!undone) return;
  history.replaceState({ ...history.state, undone: null }, "");
  const onClick = () => switchTo(undone.address, { key: undone.key });
  notify("run", `This is the run from before ${undone.previous?.cause}.`, {
    offers: [{ label: "Redo", onClick }],
  });
}

/** To somebody who has just been given a new run. @param {Lab} lab */
function offerLastRun(lab) {
  const last = listed().find(({ kind, model }) => kind === "run" && model === lab.model.name);
  const link = byId("last-run", HTMLAnchorElement);
  if (!last) return;
  link.href = addressOf(last);
  setText(link, `Continue ${last.name ? `“${last.name}”` : "your last run"}, at ${last.progress}`);
  const update = () => {
    link.hidden = !lab.key || lab.key === last.key || lab.status?.touched !== false;
  };
  lab.onStatus(update);
  lab.onOpen(update);
}
