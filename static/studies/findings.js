/** Shows the charts and tables that the server drew, and offers each chart as a PNG. */

import { colour, font } from "../core/appearance.js";
import { byId, download, element } from "../core/dom.js";
import { PRINT_WIDTH, pictureName } from "../core/pictures.js";

const PAINT = ["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width"];
const COPIED_STYLES = [...PAINT, "stroke-dasharray", "text-anchor", "font-size", "font-weight"];

/** @param {string} html The server's own markup, with everything from visitors escaped. */
export function showFindings(html) {
  const container = byId("findings");
  const shown = new Map([...container.querySelectorAll("details")].map((d) => [d.id, d.open]));
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const details of body.querySelectorAll("details"))
    details.open = shown.get(details.id) ?? details.open;
  for (const figure of body.querySelectorAll("figure")) {
    const title = figure.querySelector("h2")?.textContent ?? "";
    const button = element("button", { className: "quiet print" }, "PNG");
    button.ariaLabel = `PNG of ${title}`;
    button.onclick = async () => {
      (await print(figure, title)).toBlob(
        (png) => png && download(png, pictureName("study", title)),
      );
    };
    figure.append(button);
  }
  container.replaceChildren(...body.childNodes);
}

/**
 * @param {HTMLElement} figure
 * @param {string} title
 */
async function print(figure, title) {
  const chart = /** @type {SVGSVGElement} */ (figure.querySelector("svg"));
  const { width, height } = chart.viewBox.baseVal;
  const keys = [...figure.querySelectorAll(".key li")];
  const unit = PRINT_WIDTH / (width + 20);
  const canvas = element("canvas", { width: PRINT_WIDTH });
  canvas.height = (height + 42 + 16 * Math.ceil(keys.length / 3)) * unit;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = colour("--card");
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(unit, unit);
  context.drawImage(await asImage(chart), 10, 32, width, height);
  Object.assign(context, { fillStyle: colour("--ink"), font: font(14, 600) });
  context.fillText(title, 12, 22, width - 4);
  context.font = font(11);
  for (const [index, key] of keys.entries()) {
    const [x, y] = [30 + 165 * (index % 3), height + 42 + 16 * Math.floor(index / 3)];
    const swatch = /** @type {SVGSVGElement} */ (key.querySelector("svg"));
    context.drawImage(await asImage(swatch), x, y - 8, 24, 8);
    context.fillText(key.textContent ?? "", x + 30, y);
  }
  return canvas;
}

/** An image sees no stylesheet, so each mark takes its paint along. @param {SVGSVGElement} svg */
async function asImage(svg) {
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  const marks = copy.querySelectorAll("*");
  svg.querySelectorAll("*").forEach((original, index) => {
    const style = getComputedStyle(original);
    for (const name of COPIED_STYLES) marks[index].setAttribute(name, style.getPropertyValue(name));
  });
  copy.setAttribute("font-family", "Inter, sans-serif");
  const text = new XMLSerializer().serializeToString(copy);
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  return image;
}
