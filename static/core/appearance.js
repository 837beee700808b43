/** Light or dark, the colour-blind palette, and the stylesheet's colours for canvases. */

const root = document.documentElement;
/** @type {Set<() => void>} */
const listeners = new Set();
/** @type {Map<string, string>} */
const resolved = new Map();

function changed() {
  resolved.clear();
  for (const listener of listeners) listener();
}

/** @param {() => void} listener */
export function onAppearance(listener) {
  listeners.add(listener);
}

/**
 * A CSS variable's colour as it is now, such as `colour("--ink")`. Other colours pass through.
 * @param {string} name
 */
export function colour(name) {
  if (!name.startsWith("--")) return name;
  let value = resolved.get(name);
  if (value === undefined) {
    // A real property gives it as rgb(), however it was written.
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(${name})`;
    value = getComputedStyle(probe).color;
    probe.remove();
    resolved.set(name, value);
  }
  return value;
}

/**
 * The colour at `share` (0 to 1) of a scale through evenly spaced variables.
 * @param {string[]} stops
 * @param {number} share
 */
export function scaleColour(stops, share) {
  const position = Math.min(Math.max(share, 0), 1) * (stops.length - 1);
  const index = Math.min(Math.floor(position), stops.length - 2);
  const [from, to] = [stops[index], stops[index + 1]].map((stop) =>
    (colour(stop).match(/[\d.]+/g) ?? []).slice(0, 3).map(Number),
  );
  return `rgb(${from.map((start, i) => Math.round(start + (to[i] - start) * (position - index)))})`;
}

/** The one scale for weights: orange at −1, grey at 0, blue at 1. @param {number} strength */
export const weightColour = (strength) =>
  scaleColour(["--negative", "--zero", "--positive"], (strength + 1) / 2);

/** For `context.font`. @param {number} pixels */
export const font = (pixels, weight = 450) => `${weight} ${pixels}px Inter, system-ui, sans-serif`;

for (const setting of ["theme", "palette"]) {
  const storageName = `forethought-${setting}`;
  const stored = localStorage.getItem(storageName);
  if (stored) root.dataset[setting] = stored;
  for (const input of document.getElementsByName(setting)) {
    if (!(input instanceof HTMLInputElement)) continue;
    if (stored !== null) input.checked = input.value === stored;
    input.addEventListener("change", () => {
      root.dataset[setting] = input.checked ? input.value : "";
      localStorage.setItem(storageName, root.dataset[setting] ?? "");
      changed();
    });
  }
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed);
document.fonts.addEventListener("loadingdone", changed);
