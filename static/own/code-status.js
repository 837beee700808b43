/** Asks how a loaded file stands, and shows a mistake in it. */

import { byId, pageData, setText } from "../core/dom.js";

/** @import { FileStatus } from "./types.js" */

const ASK_INTERVAL_MS = 700;

/** As the page was served. Null for a model that is installed. @type {FileStatus | null} */
export const served = pageData("loaded");

/** @param {string} heading @param {string | null | undefined} text */
export function showMistake(heading, text) {
  byId("mistake").hidden = !text;
  setText(byId("mistake-heading"), heading);
  setText(byId("mistake-text"), text ?? "");
}

/**
 * @param {(mistake: string | null) => void} onStatus
 * @param {(status: FileStatus) => void} onNewCode It is called once, and loads the page again.
 */
export async function followCode(onStatus, onNewCode, mayAsk = () => true) {
  if (!served) return;
  const address = `/${location.pathname.split("/")[1]}/code-status`;
  let status = served;
  while (status.edition === served.edition) {
    onStatus(status.mistake);
    await new Promise((resolve) => setTimeout(resolve, ASK_INTERVAL_MS));
    if (document.hidden || !mayAsk()) continue;
    status = await fetch(address, { cache: "no-store" })
      .then((response) => response.json())
      .catch(() => status);
  }
  onNewCode(status);
}
