/** The one rule for a typed number. `server/sim/typed_numbers.py` follows it too. */

const GROUPED = /^([+-]?[1-9]\d{0,2}([,.\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const PLAIN = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
const exact = new Intl.NumberFormat("en", { maximumFractionDigits: 20 });

/** @typedef {{whole?: boolean, low?: number, high?: number}} Wanted */

/**
 * A point or a comma marks the fraction. Nothing is rounded or moved into range.
 * @param {string} typed
 * @param {Wanted} [wanted]
 * @returns {{value: number, problem?: undefined} | {problem: string}} The problem follows the
 *   field's name in a sentence.
 */
export function readNumber(typed, { whole = false, low = -Infinity, high = Infinity } = {}) {
  const text = typed.trim().replace("−", "-");
  const [, digits, mark, fraction] = text.match(GROUPED) ?? [];
  const isPlain = PLAIN.test(text);
  const asFraction = isPlain ? Number(text.replace(",", ".")) : Number.NaN;
  const asGroups = Number(`${digits?.replaceAll(mark, "")}.${fraction ?? 0}`);
  const fits = (/** @type {number} */ value) => low <= value && value <= high;
  // Pages write 1,234 and 1.234 as English does. The other mark could mean either.
  if (isPlain && mark === (whole ? "." : ",") && fits(asGroups)) {
    return { problem: `could be ${asGroups} or ${asFraction}; write one of those, not “${text}”` };
  }
  const value = digits && (!isPlain || (whole && mark === ",")) ? asGroups : asFraction;
  const got = text ? `, not “${text.slice(0, 30)}”` : "";
  if (!Number.isFinite(value) || (whole && !Number.isInteger(value))) {
    return { problem: `should be a ${whole ? "whole " : ""}number${got}` };
  }
  if (value < low) return { problem: `should be at least ${exact.format(low)}${got}` };
  if (value > high) return { problem: `should be at most ${exact.format(high)}${got}` };
  return { value };
}
