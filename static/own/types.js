/** What `server/own/drawings.py`, `web/own_pages.py` and `web/loaded_files.py` send. */

/** @typedef {[low: number, high: number]} Range */
/** @typedef {{label: string, place: number, colour: string | null}} Kind */
/** @typedef {{low: number, high: number, colours: string[]}} Scale */
/** @typedef {{codes: Uint8Array, classes?: Kind[], isBinary?: boolean, scale?: Scale}} Shading */
/** @typedef {{label: string, values: Float64Array, colour: string | null}} Series */
/** @typedef {{title: string, xTitle: string, yTitle: string, note: string}} Titles */

/** @typedef {Titles & Shading & {kind: "grid", columns: number, rgb?: Uint8Array}} Grid */
/**
 * @typedef {Titles & Shading & {kind: "points", x: Float64Array, y: Float64Array,
 *   sizes: Float32Array, xRange: Range | null, yRange: Range | null, hasKey: boolean}} Points
 */
/** @typedef {Titles & {kind: "lines", x: Float64Array, series: Series[], yRange: Range | null}} Lines */
/**
 * @typedef {Titles & {kind: "bars", labels: string[], series: Series[], colours: (string | null)[],
 *   yRange: Range | null}} Bars
 */
/** @typedef {Grid | Points | Lines | Bars} Drawing */

/** @typedef {{x: Range, y: Range, shades: Range}} Ranges Shared by the runs side by side. */
/** @typedef {{left: number, top: number, width: number, height: number}} Area */

/**
 * @typedef {object} Own What the user's class adds.
 * @property {boolean} isVariant
 * @property {string[]} parameters
 * @property {Record<string, string>} metrics The help of each.
 */

/** @typedef {{file: string, edition: string, rules: string, mistake: string | null}} FileStatus */

export {};
