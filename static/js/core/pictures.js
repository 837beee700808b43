/** The stages and charts that Export offers as PNG. */

/** 25 cm at 300 dots an inch. */
export const PRINT_WIDTH = 3000;

/** @typedef {{name: string, node: HTMLElement, print: () => Promise<HTMLCanvasElement>}} Picture */

/** @type {Set<Picture>} */
export const pictures = new Set();
