const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const precise = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

/** @param {number} value */
export const count = (value) => whole.format(value);

/** @param {number} value */
export const figure = (value) =>
  Number.isNaN(value) ? "–" : (Math.abs(value) >= 100 ? whole : precise).format(value);

/** @param {number} value */
export function compact(value) {
  const size = Math.abs(value);
  if (size && size < 0.001) return Number(value.toPrecision(2)).toExponential();
  return size < 10_000 ? figure(value) : short.format(value);
}

/** With a true minus sign, and no minus on a zero. @param {number} value */
export function decimal(value, places = 2) {
  const size = Math.abs(value);
  const text = size >= 1e4 ? size.toExponential(1) : size.toFixed(size >= 100 ? 0 : places);
  return value < 0 && Number(text) ? `−${text}` : text;
}

/** With its sign, either way. @param {number} value */
export const signed = (value, places = 2) =>
  `${value < 0 ? "−" : "+"}${decimal(Math.abs(value), places)}`;

/** 0% means none and 100% all, however near a share comes. @param {number} share */
export function percent(share) {
  if (Number.isNaN(share)) return "–";
  // Charts get their figures in single precision.
  const isPart = share > 1e-6 && share < 1 - 1e-6;
  const rounded = Math.round(100 * share);
  if (isPart && rounded === 0) return "<1%";
  return isPart && rounded === 100 ? ">99%" : `${rounded}%`;
}

/** "grass_worth" becomes "Grass worth". @param {string} name */
export const words = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
