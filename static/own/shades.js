/** The colours of a drawing, and its key. */

import { colour, font, scaleColour } from "../core/appearance.js";
import { box, label } from "../core/drawing.js";
import { tickText } from "./axes.js";

/** @import { Pen } from "../core/drawing.js" */
/** @import { Drawing, Range, Shading } from "./types.js" */
/** @typedef {{label: string, colour: string}} Swatch */

const KINDS = 8;
const STEPS = 255;
const AMOUNTS = [0, 1, 2, 3, 4].map((stop) => `--amount-${stop}`);
const SIGNED = ["--negative", "--zero", "--positive"];
const ROW = 18;
const MOST_KEY_ROWS = 3;

/** @param {number} place */
export const kindColour = (place) => `--kind-${(place + KINDS) % KINDS}`;

/** @type {Map<string, string>} */
const named = new Map();
const probe = /** @type {Pen} */ (document.createElement("canvas").getContext("2d"));

/** As rgb(), or empty if the browser knows no such colour. @param {string} name */
function userColour(name) {
  if (!named.has(name)) {
    probe.clearRect(0, 0, 1, 1);
    probe.fillStyle = name;
    probe.fillRect(0, 0, 1, 1);
    const channels = probe.getImageData(0, 0, 1, 1).data.slice(0, 3);
    named.set(name, CSS.supports("color", name) ? `rgb(${channels})` : "");
  }
  return named.get(name);
}

/** @param {string | null | undefined} given @param {string} otherwise */
export const chosenColour = (given, otherwise) => (given && userColour(given)) || colour(otherwise);

/** @param {Drawing} drawing */
export function unknownColour(drawing) {
  const given =
    "series" in drawing
      ? [
          ...drawing.series.map((each) => each.colour),
          ...("colours" in drawing ? drawing.colours : []),
        ]
      : (drawing.classes?.map((each) => each.colour) ?? drawing.scale?.colours);
  return given?.find((name) => name && !userColour(name));
}

/** @param {Shading} shading @param {Range} range @returns {(share: number) => string} */
function ramp({ scale }, [low, high]) {
  const given = (scale?.colours ?? []).map((name) => chosenColour(name, "--zero"));
  if (given.length) {
    return (share) => scaleColour(given.length > 1 ? given : ["--sunken", ...given], share);
  }
  if (low >= 0 || high <= 0) return (share) => scaleColour(AMOUNTS, share);
  const reach = Math.max(-low, high);
  return (share) => scaleColour(SIGNED, (1 + (low + share * (high - low)) / reach) / 2);
}

/** The colour of each code. @param {Shading} shading @param {Range} range */
export function palette(shading, range) {
  const { classes = [], isBinary, scale } = shading;
  if (!scale) {
    return classes.map((kind) =>
      chosenColour(
        kind.colour,
        isBinary ? ["--off", "--kind-0"][kind.place] : kindColour(kind.place),
      ),
    );
  }
  const [at, span] = [ramp(shading, range), range[1] - range[0] || 1];
  return Array.from({ length: STEPS }, (_, code) =>
    at((scale.low + ((scale.high - scale.low) * code) / (STEPS - 1) - range[0]) / span),
  );
}

/** @param {Drawing} drawing @param {Range} range @returns {Swatch[]} */
function swatches(drawing, range) {
  if ("series" in drawing) {
    const { series } = drawing;
    if (series.length > 2 * KINDS || !series[0]?.label) return [];
    return series.map((each, i) => ({ ...each, colour: chosenColour(each.colour, kindColour(i)) }));
  }
  if (!drawing.classes || (drawing.kind === "points" && !drawing.hasKey)) return [];
  const colours = palette(drawing, range);
  return drawing.classes.map((kind, code) => ({ label: kind.label, colour: colours[code] }));
}

/**
 * Draws the key upwards from `bottom`, and returns its height.
 * @param {Pen} pen @param {Drawing} drawing @param {Range} range
 * @param {number} centre @param {number} bottom @param {number} width
 */
export function drawKey(pen, drawing, range, centre, bottom, width) {
  if ("scale" in drawing) {
    const [at, length, y] = [ramp(drawing, range), Math.min(width - 90, 160), bottom - ROW / 2];
    const gradient = pen.createLinearGradient(centre - length / 2, 0, centre + length / 2, 0);
    for (let stop = 0; stop <= 16; stop++) gradient.addColorStop(stop / 16, at(stop / 16));
    pen.fillStyle = gradient;
    pen.fillRect(centre - length / 2, y - 4, length, 8);
    label(pen, tickText(range[0]), [centre - length / 2 - 6, y], { align: "right" });
    label(pen, tickText(range[1]), [centre + length / 2 + 6, y], { align: "left" });
    return ROW + 6;
  }
  pen.font = font(12);
  /** @type {{width: number, items: (Swatch & {x: number})[]}[]} */
  const rows = [];
  for (const swatch of swatches(drawing, range)) {
    const needed = pen.measureText(swatch.label).width + 28;
    if ((rows.at(-1)?.width ?? Infinity) + needed > width + 13) rows.push({ width: 0, items: [] });
    const row = rows[rows.length - 1];
    row.items.push({ ...swatch, x: row.width });
    row.width += needed;
  }
  const shown = rows.slice(0, MOST_KEY_ROWS);
  shown.forEach((row, index) => {
    const [left, y] = [centre - (row.width - 13) / 2, bottom - ROW * (shown.length - index - 0.5)];
    for (const item of row.items) {
      box(pen, [left + item.x + 5, y], [10, 10], 3, item.colour);
      label(pen, item.label, [left + item.x + 15, y], { align: "left" });
    }
  });
  return shown.length && ROW * shown.length + 6;
}
