/** Keys that work anywhere on a page, unless the control in focus has a use for them. */

const TAKES_ALL = "input[type=text], select, textarea, dialog";
/** The keys that would scroll the page, and the controls that they work.
 * @type {Record<string, string>} */
const WORKS = {
  " ": "input:not([type=range]), button, summary",
  arrowleft: "input:not([type=checkbox])",
  arrowright: "input:not([type=checkbox])",
};

/** @type {[Record<string, (event: KeyboardEvent) => unknown>, () => boolean][]} */
const bindings = [];

/** Keys are named in lower case. Of two actions for a key, the later one applies while it is on.
 * @param {(typeof bindings)[0][0]} actions */
export function onKeys(actions, isOn = () => true) {
  bindings.unshift([actions, isOn]);
}

addEventListener("keydown", (event) => {
  // A browser that fills in a form sends events with no key.
  const [key, target] = [event.key?.toLowerCase(), event.target];
  const isIn = (/** @type {string} */ kinds) => target instanceof Element && target.closest(kinds);
  if (event.altKey || event.ctrlKey || event.metaKey || isIn(TAKES_ALL)) return;
  const action = bindings.find(([actions, isOn]) => key in actions && isOn())?.[0][key];
  if (!action || (WORKS[key] && (event.defaultPrevented || isIn(WORKS[key])))) return;
  if (WORKS[key]) event.preventDefault();
  action(event);
});
