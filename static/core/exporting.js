/** The Export dialog: the run as a file, its tables, and its pictures. */

import { byId, download, element } from "./dom.js";
import { notifyError } from "./notices.js";
import { pictureName, pictures } from "./pictures.js";

/** @import { Lab } from "./lab.js" */
/** @import { Picture } from "./pictures.js" */

/** @param {Lab} lab */
export function mountExport(lab) {
  const dialog = byId("export-dialog", HTMLDialogElement);
  for (const button of document.querySelectorAll("button[data-export]")) {
    const address = () => `/experiments/${lab.id}/${button.getAttribute("data-export")}`;
    button.addEventListener("click", () => downloadFrom(address()));
  }
  byId("export").onclick = () => {
    if (!lab.snapshot) return;
    const shown = [...pictures].filter(
      ({ node }) => node.getClientRects().length && !node.closest("details:not([open])"),
    );
    const stem = `${lab.model.name}-seed${lab.snapshot.setup.seed}`;
    byId("export-pictures").replaceChildren(
      ...shown.map((picture) =>
        element("button", { onclick: () => downloadPicture(picture, stem) }, picture.name),
      ),
    );
    dialog.showModal();
  };
}

/** Fetched first, so that a refusal is shown instead of saved. @param {string} address */
export async function downloadFrom(address) {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error((await response.json()).error);
    const name = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
    download(await response.blob(), name ?? "forethought");
  } catch (error) {
    document.querySelector("dialog[open]")?.closest("dialog")?.close();
    notifyError(`The download failed: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * @param {Picture} picture
 * @param {string} stem
 */
async function downloadPicture(picture, stem) {
  const name = pictureName(stem, picture.name);
  (await picture.print()).toBlob((blob) => blob && download(blob, name));
}
