/** The panel's tabs. A card lists in `data-tabs` those on which it shows. */

import { byId, chosen } from "./dom.js";
import { viewPart } from "./page-view.js";

/** @param {(tab: string) => void} listener */
export function onTab(listener) {
  byId("tabs").addEventListener("change", () => listener(chosen("tab")));
}

/** @param {string} tab */
export const openTab = (tab) => byId(`tab-${tab}`).click();

export function mountTabs() {
  /** @param {string} tab */
  function show(tab) {
    for (const card of document.querySelectorAll("[data-tabs]")) {
      card.toggleAttribute("hidden", !card.matches(`[data-tabs~=${tab}]`));
    }
  }
  onTab(show);
  show(chosen("tab"));
  viewPart("tab", { read: () => chosen("tab"), apply: openTab });
}
