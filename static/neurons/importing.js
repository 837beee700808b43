/**
 * The dialog in which a visitor brings a table, to train on or to have answered, sees how it was
 * read, and corrects that.
 */

import { byId, download, element, setText } from "../core/dom.js";
import { count } from "../core/format.js";
import { answersTable, previewTable } from "./preview.js";

/** @import { Values } from "../core/types.js" */
/** @import { PageState } from "./page-state.js" */

const TYPING_PAUSE_MS = 300;
const EPOCHS_A_SECOND = 20;
const PURPOSES = {
  training: { title: "Your own table", button: "Train on this table" },
  answering: { title: "Answer a table of the same columns", button: "Download the answers" },
};

/** @param {PageState} state */
export function mountImporting(state) {
  const { lab } = state;
  const dialog = byId("import-dialog", HTMLDialogElement);
  const form = byId("import-options", HTMLFormElement);
  const sheets = /** @type {HTMLSelectElement} */ (form.elements.namedItem("sheet"));
  const use = byId("import-use", HTMLButtonElement);
  /** @type {Blob | null} */
  let table = null;
  /** What the visitor has chosen in the preview: for each question, an option and a column.
   * @type {Map<string, [option: string | undefined, letter: string]>} */
  const choices = new Map();
  let [latest, answering, answers] = [0, false, ""];

  function corrections() {
    /** @type {Values} */
    const chosen = {};
    for (const [name, value] of new FormData(form)) if (value) chosen[name] = String(value);
    for (const [option, letter] of choices.values()) {
      if (option) chosen[option] = `${chosen[option] ?? ""}[${letter}],`;
    }
    return answering ? { ...chosen, answered_by: lab.id, run: state.shown } : chosen;
  }

  async function refresh() {
    const request = ++latest;
    use.disabled = true;
    form.hidden = !table;
    if (!table) return show(null, "", false);
    setText(byId("import-verdict"), "Reading…");
    byId("import-preview").ariaBusy = "true";
    /** @type {{preview?: any, problem: string | null, csv?: string}} */
    const { preview = {}, problem, csv = "" } = await lab.readTable(table, corrections());
    if (request !== latest) return;
    answers = csv;
    offerSheets(preview);
    const when = answering ? ` The network is that of epoch ${count(preview.step)}.` : "";
    const shown = answering ? answersTable(preview) : previewTable(preview, choose);
    show(shown, problem ?? preview.summary + when, Boolean(problem));
    use.disabled = Boolean(problem);
  }

  /** @type {import("./preview.js").Choose} */
  function choose(question, option, letter) {
    // A new target takes the place of a guessed one, but joins one that was chosen.
    choices.set(question, [option, letter]);
    refresh();
  }

  /** @param {{sheets?: string[], sheet?: string}} preview */
  function offerSheets({ sheets: names, sheet = "" }) {
    if (!names) return;
    form.classList.add("workbook");
    sheets.replaceChildren(...names.map((name) => element("option", { value: name }, name)));
    sheets.value = sheet;
  }

  /** @type {(shown: HTMLElement | null, verdict: string, refused: boolean) => void} */
  function show(shown, verdict, refused) {
    const region = byId("import-preview");
    const focused = region.querySelector(":focus")?.id;
    region.replaceChildren(shown ?? "");
    Object.assign(region, { hidden: !shown, ariaBusy: "false" });
    if (focused) document.getElementById(focused)?.focus();
    setText(byId("import-verdict"), verdict);
    byId("import-verdict").classList.toggle("refused", refused);
  }

  const clearSources = mountSources(dialog, (source, problem) => {
    table = source;
    choices.clear();
    sheets.replaceChildren();
    form.reset();
    form.classList.remove("workbook");
    refresh();
    if (problem) show(null, problem, true);
  });
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => {
    const { name } = /** @type {HTMLSelectElement} */ (target);
    if (name === "separator" || name === "sheet") choices.clear();
    refresh();
  };

  /** @param {keyof typeof PURPOSES} purpose */
  function open(purpose) {
    const changed = answering !== (purpose === "answering");
    answering = purpose === "answering";
    if (changed) clearSources();
    else if (answering) refresh();
    form.classList.toggle("answering", answering);
    setText(byId("import-dialog-title"), PURPOSES[purpose].title);
    setText(use, PURPOSES[purpose].button);
    // A table that came by a link or a save file is only on the server.
    const { run } = state;
    byId("import-return").hidden = !run?.frame.holdsTable || run.parameters.task === "table";
    dialog.showModal();
  }
  byId("task-table").onclick = () => open("training");
  byId("answer-table").onclick = () => open("answering");
  byId("import-return").onclick = () => {
    dialog.close();
    state.set({ task: "table" });
  };
  use.onclick = () => {
    if (answering) return download(new Blob([answers], { type: "text/csv" }), "predictions.csv");
    if (table && dialog.open) train(state, table, corrections());
    dialog.close();
  };
}

/**
 * With one run of the usual network, since the last example's may not suit a table at all.
 * @type {(state: PageState, table: Blob, reading: Values) => Promise<void>}
 */
async function train({ lab, defaults, run }, table, reading) {
  const runs = [{ ...defaults, own_patterns: run?.parameters.own_patterns ?? "" }];
  if (!(await lab.restart({ table, reading, runs }))) return;
  lab.command("speed", { speed: EPOCHS_A_SECOND });
  lab.command("play");
}

/**
 * A file that is chosen or dropped, or text that is pasted.
 * @param {HTMLDialogElement} dialog
 * @param {(table: Blob | null, problem?: string) => void} take
 * @returns {() => void} Forgets the table.
 */
function mountSources(dialog, take) {
  const picker = byId("import-file", HTMLInputElement);
  const text = byId("import-text", HTMLTextAreaElement);
  const hint = byId("import-name").textContent ?? "";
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
  return () => {
    text.value = "";
    setText(byId("import-name"), hint);
    take(null);
  };
}
