/**
 * The address bar holds the settings. The owner's key lives in the history entry instead, so that
 * a reload finds the run and a copied address gives nothing away.
 */

/** @import { ModelDescription, Setup } from "./types.js" */

/** @returns {string | null} */
export function ownerKey() {
  const handedOver = new URLSearchParams(location.hash.slice(1)).get("own");
  if (handedOver) history.replaceState({ key: handedOver }, "", location.pathname);
  return history.state?.key ?? null;
}

/** @param {string} key */
export function rememberKey(key) {
  history.replaceState({ key }, "");
}

/**
 * Where a tab takes over an experiment. Browsers send no fragment to any server.
 * @param {string} model
 * @param {string} key
 */
export const handOverAddress = (model, key) => `/${model}#own=${key}`;

export const wasReloaded = () =>
  performance.getEntriesByType("navigation").some((entry) => entry.toJSON().type === "reload");

/**
 * @param {ModelDescription} model
 * @param {Setup} setup
 */
export function showSettings(model, setup) {
  const query = [`seed=${setup.seed}`];
  for (const [name, declared] of Object.entries(model.parameters)) {
    const values = setup.parameters.map((run) => String(run[name]));
    const text = new Set(values).size > 1 ? values.join(",") : values[0];
    if (text !== String(model.comparison[name] ?? declared.default)) {
      query.push(`${name}=${encodeURIComponent(text).replaceAll("%2C", ",")}`);
    }
  }
  const search = `?${query.join("&")}`;
  if (search !== location.search) history.replaceState(history.state, "", search);
}
