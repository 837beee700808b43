/** The panel's tabs. */

import { byId } from "../core/dom.js";

/** @import { Reading } from "./reading.js" */

export function mountTabs() {
  const tabs = [...byId("tabs").querySelectorAll("input")];
  const show = () => {
    for (const tab of tabs) byId(tab.value).hidden = !tab.checked;
  };
  byId("tabs").addEventListener("change", show);
  show();
}

/**
 * Keeps a tab's answer to a question about the agent current, but only while the tab is open.
 * @param {Reading} reading
 * @param {string} name The tab's, and the question's.
 * @param {(answer: any) => void} show
 */
export function askWhileOpen(reading, name, show) {
  let latest = 0;
  async function ask() {
    if (byId(name).hidden || !reading.agent) return;
    const request = ++latest;
    const answer = await reading.ask(name);
    if (answer && request === latest) show(answer);
  }
  reading.onPatient(ask);
  byId("tabs").addEventListener("change", ask);
}
