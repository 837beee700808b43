/** A square of pixels that can be painted by pointer, touch or keyboard. */

import { element } from "../core/dom.js";

/**
 * @param {number} side
 * @param {string} name
 * @param {(pixels: number[]) => void} onPaint
 */
export function pixelGrid(side, name, onPaint) {
  const cells = Array.from({ length: side * side }, (_, index) =>
    element("button", {
      type: "button",
      tabIndex: index ? -1 : 0,
      ariaLabel: `Row ${Math.floor(index / side) + 1}, column ${(index % side) + 1}`,
    }),
  );
  const node = element("div", { className: "pixels", role: "group", ariaLabel: name }, ...cells);
  node.style.setProperty("--side", String(side));
  const indexOf = (/** @type {unknown} */ cell) =>
    cells.indexOf(/** @type {HTMLButtonElement} */ (cell));
  const isOn = (/** @type {number} */ index) => cells[index].ariaPressed === "true";
  /** @type {(index: number, on: boolean) => void} */
  const paint = (index, on) => {
    if (index < 0 || isOn(index) === on) return;
    cells[index].ariaPressed = String(on);
    onPaint(cells.map((_, each) => Number(isOn(each))));
  };
  let ink = true;
  node.onpointerdown = (event) => {
    const index = indexOf(event.target);
    ink = index < 0 || !isOn(index);
    node.setPointerCapture(event.pointerId);
    paint(index, ink);
  };
  node.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (node.hasPointerCapture(pointerId))
      paint(indexOf(document.elementFromPoint(clientX, clientY)), ink);
  };
  node.onclick = (event) => {
    const [index, byKeyboard] = [indexOf(event.target), event.detail === 0];
    if (byKeyboard && index >= 0) paint(index, !isOn(index));
  };
  node.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side }[event.key];
    if (!step) return;
    event.preventDefault();
    cells[indexOf(event.target) + step]?.focus();
  };
  function show(/** @type {ArrayLike<number>} */ pixels) {
    cells.forEach((cell, index) => {
      const pressed = String(pixels[index] > 0);
      if (cell.ariaPressed !== pressed) cell.ariaPressed = pressed;
    });
  }
  return { node, show };
}

/** @type {(side: number, pixels: ArrayLike<number>) => HTMLElement} */
export function thumbnail(side, pixels) {
  const cells = Array.from({ length: side * side }, (_, index) =>
    element("i", { className: pixels[index] ? "on" : "" }),
  );
  const node = element("span", { className: "thumbnail" }, ...cells);
  node.style.setProperty("--side", String(side));
  return node;
}
