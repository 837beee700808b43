/**
 * The address bar holds what starts the same run again. The owner's key lives in the history
 * entry instead, so that a reload finds the run and a copied address gives nothing away.
 */

/** @import { ModelDescription, Values } from "./types.js" */

/** Rewriting a history entry while it reloads can lose its key. */
let isReloading = false;

addEventListener("pageshow", () => {
  isReloading = false;
});

export const address = () => location.pathname + location.search;

/** @returns {string | null} */
export function ownerKey() {
  const handedOver = new URLSearchParams(location.hash.slice(1)).get("own");
  if (handedOver) history.replaceState({ key: handedOver }, "", address());
  return history.state?.key ?? null;
}

/** @param {string} key */
export function rememberKey(key) {
  history.replaceState({ ...history.state, key }, "");
}

/** Has this tab take over another run. @param {string} to @param {object} state With its `key`. */
export function switchTo(to, state) {
  if (isReloading) return;
  history.replaceState(state, "", to);
  reload();
}

export function reload() {
  isReloading = true;
  location.reload();
}

/** @param {string} query */
export function showQuery(query) {
  if (isReloading) return;
  if (`?${query}` !== location.search) history.replaceState(history.state, "", `?${query}`);
}

/**
 * @param {ModelDescription} model
 * @param {number} seed
 * @param {Values[]} runs
 */
export function settingsQuery(model, seed, runs) {
  const query = [`seed=${seed}`];
  for (const [name, declared] of Object.entries(model.parameters)) {
    const values = runs.map((run) => String(run[name]));
    const text = new Set(values).size > 1 ? values.join(",") : values[0];
    if (text !== String(model.comparison[name] ?? declared.default)) {
      query.push(`${name}=${encodeURIComponent(text).replaceAll("%2C", ",")}`);
    }
  }
  return query.join("&");
}
