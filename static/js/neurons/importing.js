/** The dialog in which a visitor brings a table, sees how it was read, and corrects that. */

import { byId, element, setText } from "../core/dom.js";

/** @import { Values } from "../core/types.js" */
/** @import { Bench } from "./bench.js" */
/** @typedef {{letter: string, name: string, role: string, numeric: boolean, cells: string[]}} Column */

const ROLES = { inputs: "Input", target: "Target", names: "Row names", ignore: "Leave out" };
const TYPING_PAUSE_MS = 300;

/**
 * @param {Bench} bench
 * @param {HTMLElement} opener
 */
export function mountImporting(bench, opener) {
  const { lab } = bench;
  const dialog = byId("import-dialog", HTMLDialogElement);
  const form = byId("import-options", HTMLFormElement);
  const use = byId("import-use", HTMLButtonElement);
  /** @type {Blob | null} */
  let table = null;
  /** The roles that the visitor has chosen, by column letter. @type {Map<string, string>} */
  const roles = new Map();
  let latest = 0;

  function corrections() {
    /** @type {Values} */
    const chosen = {};
    for (const [name, value] of new FormData(form)) if (value) chosen[name] = String(value);
    for (const [letter, role] of roles) chosen[role] = `${chosen[role] ?? ""}[${letter}],`;
    return chosen;
  }

  async function refresh() {
    const request = ++latest;
    use.disabled = true;
    form.hidden = !table;
    if (!table) return show([], [], "", false);
    setText(byId("import-verdict"), "Reading…");
    const { preview, problem } = await lab.readTable(table, corrections());
    if (request !== latest) return;
    show(preview?.columns ?? [], preview?.rows ?? [], problem ?? preview.summary, Boolean(problem));
    use.disabled = Boolean(problem);
  }

  /**
   * @param {Column[]} columns
   * @param {number[]} rows
   * @param {string} verdict
   * @param {boolean} refused
   */
  function show(columns, rows, verdict, refused) {
    const region = byId("import-preview");
    const focused = region.querySelector(":focus")?.id;
    const choose = (/** @type {Column} */ column, /** @type {string} */ role) => {
      // A new target takes the place of a guessed one, but joins one that was chosen.
      roles.set(column.letter, role);
      refresh();
    };
    region.replaceChildren(previewTable(columns, rows, choose));
    region.hidden = columns.length === 0;
    if (focused) document.getElementById(focused)?.focus();
    setText(byId("import-verdict"), verdict);
    byId("import-verdict").classList.toggle("refused", refused);
  }

  mountSources(dialog, (source, problem) => {
    table = source;
    roles.clear();
    form.reset();
    refresh();
    if (problem) show([], [], problem, true);
  });
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = (event) => {
    if (/** @type {HTMLSelectElement} */ (event.target).name === "separator") roles.clear();
    refresh();
  };
  opener.onclick = () => {
    // A table that came by a link or a save file is only on the server.
    const { run } = bench;
    byId("import-return").hidden = !run?.frame.holdsTable || run.parameters.task === "table";
    dialog.showModal();
  };
  byId("import-return").onclick = () => {
    dialog.close();
    bench.set({ task: "table" });
  };
  use.onclick = () => {
    dialog.close();
    if (table) lab.restart({ table, reading: corrections() });
  };
}

/**
 * A file that is chosen or dropped, or text that is pasted.
 * @param {HTMLDialogElement} dialog
 * @param {(table: Blob | null, problem?: string) => void} take
 */
function mountSources(dialog, take) {
  const picker = byId("import-file", HTMLInputElement);
  const text = byId("import-text", HTMLTextAreaElement);
  /** @type {(table: Blob, name: string) => void} */
  const offer = (table, name) => {
    const most = Number(picker.dataset.maxBytes);
    setText(byId("import-name"), name);
    if (table.size > most) take(null, `A table may be at most ${most / 2 ** 20} MB`);
    else take(table);
  };
  const offerFile = (/** @type {File | undefined} */ file) => {
    if (!file) return;
    text.value = picker.value = "";
    offer(file, file.name);
  };
  byId("import-choose").onclick = () => picker.click();
  picker.onchange = () => offerFile(picker.files?.[0]);
  dialog.ondrop = (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    offerFile(event.dataTransfer?.files[0]);
  };
  text.onpaste = (event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    // A text box would take seconds to lay out a large table.
    if (pasted.length < 100_000) return;
    event.preventDefault();
    text.value = "";
    offer(new Blob([pasted]), "Pasted cells");
  };
  let timer = 0;
  text.oninput = () => {
    clearTimeout(timer);
    const read = () => (text.value ? offer(new Blob([text.value]), "Pasted cells") : take(null));
    timer = window.setTimeout(read, TYPING_PAUSE_MS);
  };
}

/**
 * @param {Column[]} columns
 * @param {number[]} rows
 * @param {(column: Column, role: string) => void} choose
 */
function previewTable(columns, rows, choose) {
  const heading = (/** @type {Column} */ column) => {
    const roles = column.role === "tests" ? { tests: "Marks tests", ...ROLES } : ROLES;
    const menu = element(
      "select",
      { id: `import-role-${column.letter}`, ariaLabel: `Use of ${column.name}` },
      ...Object.entries(roles).map(([value, label]) => element("option", { value }, label)),
    );
    menu.value = column.role;
    menu.onchange = () => choose(column, menu.value);
    const name = element("span", {}, element("small", {}, column.letter), ` ${column.name}`);
    return element("th", { scope: "col", className: column.role }, name, menu);
  };
  const line = (/** @type {number} */ row, /** @type {number} */ index) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, String(row)),
      ...columns.map((column) => element("td", { className: column.role }, column.cells[index])),
    );
  const head = element("tr", {}, element("th", { scope: "col" }, "Row"), ...columns.map(heading));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows.map(line)));
}
