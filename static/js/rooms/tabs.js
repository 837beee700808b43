/** Questions about the agent that only an open tab needs answered. */

import { chosen } from "../core/dom.js";
import { onTab } from "../core/tabs.js";

/** @import { Reading } from "./reading.js" */

/**
 * Keeps a tab's answer to a question about the agent current, but only while the tab is open.
 * @param {Reading} reading
 * @param {string} name The tab's, and the question's.
 * @param {(answer: any) => void} show
 */
export function askWhileOpen(reading, name, show) {
  let latest = 0;
  async function ask() {
    if (chosen("tab") !== name || !reading.agent) return;
    const request = ++latest;
    const answer = await reading.ask(name);
    if (answer && request === latest) show(answer);
  }
  reading.onPatient(ask);
  onTab(ask);
}
