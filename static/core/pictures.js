/** The stages and charts that Export offers as PNG. */

/** 25 cm at 300 dots an inch. */
export const PRINT_WIDTH = 3000;

/** @typedef {{name: string, node: HTMLElement, print: () => Promise<HTMLCanvasElement>}} Picture */

/** @type {Set<Picture>} */
export const pictures = new Set();

/**
 * @param {string} stem
 * @param {string} title
 */
export const pictureName = (stem, title) =>
  `${stem}-${title.toLowerCase().replace(/[^a-z0-9]+/g, "-")}.png`;
