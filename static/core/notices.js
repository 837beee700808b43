/** Messages in words, each under a key, so that a newer one replaces the older. */

import { byId, element } from "./dom.js";

/** @typedef {{label: string, onClick: () => void} | {label: string, href: string}} Offer */

/** @type {Map<string, {text: string, node: HTMLElement}>} */
const shown = new Map();

/**
 * Saying the same again changes nothing, even if the visitor has closed it, until `dismiss`.
 * @param {string} key
 * @param {string} text
 * @param {{tone?: "info" | "warning" | "error", offers?: Offer[], onClose?: () => void}} [options]
 */
export function notify(key, text, { tone = "info", offers = [], onClose } = {}) {
  if (shown.get(key)?.text === text) return;
  dismiss(key);
  const close = element("button", { className: "quiet close", ariaLabel: "Dismiss" }, "×");
  const node = element(
    "div",
    { className: `notice ${tone}`, role: tone === "error" ? "alert" : "status" },
    element("p", {}, text),
    ...offers.map((offer) =>
      "href" in offer
        ? element("a", { className: "button", href: offer.href, target: "_blank" }, offer.label)
        : element("button", { onclick: offer.onClick }, offer.label),
    ),
    close,
  );
  close.onclick = () => {
    node.remove();
    onClose?.();
  };
  byId("notices").append(node);
  shown.set(key, { text, node });
}

/** @param {string} key */
export function dismiss(key) {
  shown.get(key)?.node.remove();
  shown.delete(key);
}

/** @param {string} text */
export function notifyError(text) {
  dismiss("error");
  notify("error", text, { tone: "error" });
}
