/** What this browser remembers of its runs and studies. The runs themselves are on the server. */

const PREFIX = "forethought-run-";
const VERSION = 1;
/** Runs that nobody touched are remembered only for Undo, and to be forgotten with the rest. */
const MOST_UNLISTED = 200;

/**
 * @typedef {object} KnownEdit
 * @property {string} receipt
 * @property {"change" | "act"} event
 * @property {any} payload
 * @property {number} [clock] Once the server has said that it was made.
 *
 * @typedef {object} Entry
 * @property {string} key A run's secret key, or a study's id.
 * @property {"run" | "study"} kind
 * @property {string} model
 * @property {string} address It starts the same run again, should the server have lost it.
 * @property {string} title
 * @property {string} progress Such as "tick 3,000".
 * @property {number} date In milliseconds.
 * @property {boolean} [listed] Whether it has earned a place in My runs.
 * @property {boolean} [hidden] Whether the visitor has taken it off the list.
 * @property {string} [name] The visitor's own.
 * @property {string} [picture] A data URL.
 * @property {number} [horizon]
 * @property {KnownEdit[]} [edits] The latest.
 * @property {{step: number, edits: KnownEdit[]} | null} [lost] What the server no longer has.
 * @property {{key: string, cause: string}} [previous] The run that it replaced.
 */

/** @param {string | null | undefined} key @returns {Entry | null} */
export function entry(key) {
  try {
    const stored = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    return stored?.version === VERSION ? stored : null;
  } catch {
    return null;
  }
}

/** @param {string | null} key */
export function forkedFrom(key) {
  const previous = entry(key)?.previous;
  return previous?.cause === "the fork" ? previous.key : null;
}

/** The latest first. */
export const entries = () =>
  Object.keys(localStorage)
    .flatMap((name) => (name.startsWith(PREFIX) && entry(name.slice(PREFIX.length))) || [])
    .sort((a, b) => b.date - a.date);

export const listed = () => entries().filter((each) => each.listed && !each.hidden);

/** Each entry is stored apart, so that tabs cannot overwrite one another's.
 * @param {string} key @param {Partial<Entry>} changes */
export function remember(key, changes) {
  const known = entry(key);
  const updated = { date: Date.now(), ...known, ...changes, key, version: VERSION };
  if (!known) {
    const unlisted = entries().filter((each) => !each.listed);
    for (const old of unlisted.slice(MOST_UNLISTED)) localStorage.removeItem(PREFIX + old.key);
  }
  if (store(updated)) return;
  // The browser's storage is full. Keys matter more than pictures.
  for (const other of entries().slice(10)) store({ ...other, picture: undefined, edits: [] });
  store(updated) || store({ ...updated, picture: undefined, edits: [] });
}

/** @param {Partial<Entry>} content */
function store(content) {
  try {
    localStorage.setItem(PREFIX + content.key, JSON.stringify(content));
    return true;
  } catch {
    return false;
  }
}

/** Browsers send no fragment to any server. @param {Entry} known */
export const addressOf = ({ kind, address, key }) =>
  kind === "study" ? address : `${address}#own=${key}`;

/** On the server too, or Back would still lead to them. */
export async function forgetEverything() {
  const keys = entries().flatMap(({ kind, key }) => (kind === "study" ? [] : key));
  for (let start = 0; start < keys.length; start += 500) {
    const response = await fetch("/experiments/forget", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ keys: keys.slice(start, start + 500) }),
    });
    if (!response.ok) throw new Error((await response.json()).error);
  }
  localStorage.clear();
  sessionStorage.clear();
}
