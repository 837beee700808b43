/** Random names for this browser and this tab. They go to the server alone. */

const [TAB, OPEN, WATCH_KEY] = ["tab", "open", "watch-key"].map((name) => `forethought-${name}`);

export const randomName = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");

/** @param {Storage} storage @param {string} name */
function lasting(storage, name) {
  if (!storage.getItem(name)) storage.setItem(name, randomName());
  return String(storage.getItem(name));
}

// A duplicated tab inherits the storage of one that is still open, and must not pass for it.
if (sessionStorage.getItem(OPEN))
  for (const name of [TAB, WATCH_KEY]) sessionStorage.removeItem(name);
sessionStorage.setItem(OPEN, "yes");
addEventListener("pageshow", () => sessionStorage.setItem(OPEN, "yes"));
addEventListener("pagehide", () => sessionStorage.removeItem(OPEN));

export const identity = () => ({
  browser: lasting(localStorage, "forethought-browser"),
  tab: lasting(sessionStorage, TAB),
  watchKey: sessionStorage.getItem(WATCH_KEY),
});

/** The secret behind this tab's watch link. */
export const makeWatchKey = () => lasting(sessionStorage, WATCH_KEY);

export const dropWatchKey = () => sessionStorage.removeItem(WATCH_KEY);
