/** Boxes that show a live value, and leave it alone while somebody is typing. */

import { notifyError } from "./notices.js";
import { readNumber } from "./typed-numbers.js";

/** @import { Wanted } from "./typed-numbers.js" */

/**
 * @param {HTMLInputElement} box
 * @param {(text: string) => unknown} onChange If it gives a promise, the box waits for that.
 * @returns {(text: string) => void} Shows a value, as soon as the box is not in use.
 */
export function textBox(box, onChange) {
  let [latest, inUse, unanswered] = [box.value, false, 0];
  const show = (text = latest) => {
    latest = text;
    if (!inUse && !unanswered && box.value !== text) box.value = text;
  };
  const release = () => {
    inUse = false;
    show();
  };
  for (const type of ["focus", "pointerdown", "input"]) {
    box.addEventListener(type, () => {
      inUse = document.activeElement === box;
    });
  }
  box.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") release();
    else inUse = true;
  });
  box.addEventListener("blur", release);
  box.addEventListener("change", async () => {
    inUse = false;
    unanswered++;
    const before = latest;
    const accepted = await onChange(box.value);
    unanswered--;
    // The answer can come before the frame that shows the new value.
    if (!accepted || latest !== before) show();
  });
  return show;
}

/**
 * A number that cannot be read, or is out of range, is refused with the reason.
 * @param {HTMLInputElement} box
 * @param {string} name As it starts a sentence.
 * @param {Wanted | (() => Wanted)} wanted
 * @param {(value: number) => unknown} onChange
 */
export function numberBox(box, name, wanted, onChange) {
  return textBox(box, (text) => {
    const read = readNumber(text, typeof wanted === "function" ? wanted() : wanted);
    return read.problem === undefined
      ? onChange(read.value)
      : notifyError(`${name} ${read.problem}`);
  });
}
