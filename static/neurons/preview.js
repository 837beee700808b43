/** The first rows of a visitor's table: as they were read, or as the network answers them. */

import { element } from "../core/dom.js";
import { count } from "../core/format.js";

/** @typedef {{label: string, yes: string, no?: string, checked: boolean}} Question */
/**
 * @typedef {object} Column
 * @property {string} letter
 * @property {string} name
 * @property {string} role
 * @property {string[]} cells
 * @property {boolean[]} isGap
 * @property {number} gaps In all its rows.
 * @property {Question[]} questions Each answer is a reading option, which lists columns.
 */
/** @typedef {(question: string, option: string | undefined, letter: string) => void} Choose */

const ROLES = {
  inputs: "Input",
  target: "Target",
  names: "Row names",
  tests: "Marks tests",
  ignore: "Leave out",
};
const amount = new Intl.NumberFormat("en", { maximumSignificantDigits: 7, useGrouping: false });

/**
 * @param {{columns?: Column[], rows: number[], leftOut: boolean[]}} preview
 * @param {Choose} choose
 */
export function previewTable({ columns, rows, leftOut }, choose) {
  if (!columns) return null;
  const cell = (/** @type {Column} */ { role, cells, isGap }, /** @type {number} */ index) => {
    const costsItsRow = isGap[index] && (role === "inputs" || role === "target");
    return costsItsRow
      ? element("td", { className: `${role} gap` }, cells[index] || "empty")
      : element("td", { className: role }, cells[index]);
  };
  const lines = rows.map((row, index) =>
    element(
      "tr",
      { className: leftOut[index] ? "left-out" : "" },
      element("th", { scope: "row" }, leftOut[index] ? `${row}, left out` : String(row)),
      ...columns.map((column) => cell(column, index)),
    ),
  );
  const headings = columns.map((column) => heading(column, choose));
  return table([element("th", { scope: "col" }, "Row"), ...headings], lines);
}

/** @param {{header?: string[], first: (string | number | null)[][]}} preview */
export function answersTable({ header, first }) {
  if (!header) return null;
  const cell = (/** @type {string | number | null} */ value) =>
    element("td", {}, typeof value === "number" ? amount.format(value) : (value ?? ""));
  return table(
    header.map((title) => element("th", { scope: "col" }, title)),
    first.map((row) => element("tr", {}, ...row.map(cell))),
  );
}

/** @type {(headings: HTMLElement[], lines: HTMLElement[]) => HTMLElement} */
const table = (headings, lines) =>
  element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...headings)),
    element("tbody", {}, ...lines),
  );

/** @type {(column: Column, choose: Choose) => HTMLElement} */
function heading({ letter, name, role, gaps, questions }, choose) {
  const menu = element(
    "select",
    { id: `import-role-${letter}`, ariaLabel: `Use of ${name}` },
    ...Object.entries(ROLES).map(([value, label]) => element("option", { value }, label)),
  );
  menu.value = role;
  menu.onchange = () => choose(menu.id, menu.value, letter);
  const asked = questions.map(({ label, yes, no, checked }) => {
    const box = element("input", { id: `import-${yes}-${letter}`, type: "checkbox", checked });
    box.onchange = () => choose(box.id, box.checked ? yes : no, letter);
    return element("label", {}, box, label);
  });
  return element(
    "th",
    { scope: "col", className: role },
    element("span", {}, element("small", {}, letter), ` ${name}`),
    menu,
    ...asked,
    gaps ? element("p", {}, `${count(gaps)} ${gaps === 1 ? "gap" : "gaps"}`) : "",
  );
}
