/** What every page has: the help dialog, and opening a save file. */

import { onKeys } from "./keys.js";
import "./appearance.js";
import { reload } from "./address.js";
import { byId } from "./dom.js";
import "./identity.js";
import { remember } from "./my-runs.js";
import { dismiss, notify, notifyError } from "./notices.js";

const CARRIED_NOTICE = "forethought-notice";

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  const most = Number(picker.dataset.maxBytes);
  notify("file", `Opening ${file.name}…`);
  try {
    if (file.size > most) throw new Error(`A save file may be at most ${most >> 20} MB here`);
    const response = await fetch("/experiments", { method: "POST", body: file });
    const { model, key, notice, error } = await response.json();
    if (error) throw new Error(error);
    if (notice) sessionStorage.setItem(CARRIED_NOTICE, notice);
    const before = history.state?.key;
    const previous = before && { key: before, cause: `opening ${file.name}` };
    remember(key, { name: file.name.replace(/\.forethought$/, ""), previous });
    // A new history entry, so that Back returns to the run that was here.
    history.pushState({ key }, "", `/${model}`);
    reload();
  } catch (error) {
    notifyError(`Cannot open ${file.name}. ${/** @type {Error} */ (error).message}`);
  } finally {
    dismiss("file");
    picker.value = "";
  }
}

const picker = byId("open-file", HTMLInputElement);
picker.onchange = () => openFile(picker.files?.[0]);
byId("open").onclick = () => picker.click();
addEventListener("popstate", reload);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});

const carried = sessionStorage.getItem(CARRIED_NOTICE);
if (carried) notify("server", carried, { tone: "warning" });
sessionStorage.removeItem(CARRIED_NOTICE);

const currentLink = document.querySelector(".masthead [aria-current]");
const menu = currentLink?.parentElement;
if (menu) {
  menu.scrollLeft =
    currentLink.getBoundingClientRect().right - menu.getBoundingClientRect().right + 40;
}

const help = byId("help-dialog", HTMLDialogElement);
byId("help").onclick = () => help.showModal();
onKeys({ "?": () => document.querySelector("dialog[open]") || help.showModal() });
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
}
