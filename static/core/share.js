/** The Share dialog: a replay link and a watch link, each with a QR code. */

import { encode } from "../vendor/uqr.js";
import { byId, element, setText } from "./dom.js";
import { count } from "./format.js";
import { makeWatchKey } from "./identity.js";
import { notifyError } from "./notices.js";
import { readView } from "./page-view.js";

/** @import { Lab } from "./lab.js" */

/** A longer code is too fine for a phone to read from a screen. */
const MOST_QR_CHARACTERS = 2100;

/** @param {Lab} lab */
export function mountShare(lab) {
  const dialog = byId("share-dialog", HTMLDialogElement);
  const address = (/** @type {string} */ query) => `${location.origin}/${lab.model.name}?${query}`;
  byId("share-local").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  byId("share").onclick = async () => {
    if (!lab.snapshot) return;
    const link = await watchLink(lab).catch((error) => notifyError(`${error.message}.`));
    if (!link) return;
    const reply = await lab
      .request("share", { view: readView() })
      .catch((error) => ({ problem: error.message }));
    byId("replay-offer").hidden = Boolean(reply.problem);
    byId("replay-refusal").hidden = !reply.problem;
    if (reply.problem) setText(byId("replay-problem"), `${reply.problem}.`);
    else {
      setText(byId("replay-moment"), `${lab.model.stepName} ${count(reply.step)}`);
      showLink("replay", address(`replay=${reply.replay}`));
    }
    showLink("watch", address(`watch=${link}`));
    if (!dialog.open) dialog.showModal();
  };
}

/** @param {Lab} lab @returns {Promise<string>} */
async function watchLink(lab) {
  return lab.owner ? (await lab.request("watch_link", { watchKey: makeWatchKey() })).link : lab.id;
}

/**
 * @param {string} kind
 * @param {string} url
 */
function showLink(kind, url) {
  const [box, copy] = [byId(`${kind}-link`, HTMLInputElement), byId(`${kind}-copy`)];
  box.value = url;
  box.onfocus = () => box.select();
  setText(copy, "Copy");
  copy.onclick = async () => {
    box.select();
    // The clipboard API is missing on a plain-HTTP classroom network.
    if (navigator.clipboard) await navigator.clipboard.writeText(url);
    else document.execCommand("copy");
    setText(copy, "Copied");
  };
  const code = byId(`${kind}-code`, HTMLImageElement);
  code.hidden = url.length > MOST_QR_CHARACTERS;
  if (!code.hidden) code.src = qrCode(url);
}

/** @param {string} text */
function qrCode(text) {
  const { data, size } = encode(text, { ecc: "L", border: 4 });
  const module = 8;
  const canvas = element("canvas", { width: size * module, height: size * module });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (const [y, row] of data.entries()) {
    for (const [x, dark] of row.entries()) {
      context.fillStyle = dark ? "black" : "white";
      context.fillRect(x * module, y * module, module, module);
    }
  }
  return canvas.toDataURL();
}
