/** My runs, on the home page. */

import { byId, element } from "../core/dom.js";
import { addressOf, entries, forgetEverything, listed, remember } from "../core/my-runs.js";
import { dismiss, notify, notifyError } from "../core/notices.js";

/** @import { Entry } from "../core/my-runs.js" */

const SHOWN_AT_FIRST = 4;
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const showAll = byId("show-all-runs");
let showsAll = false;

function show() {
  const runs = listed();
  byId("mine").hidden = !entries().length;
  byId("mine-title").hidden = !runs.length;
  byId("my-runs").replaceChildren(
    ...runs.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map(card),
  );
  showAll.hidden = showsAll || runs.length <= SHOWN_AT_FIRST;
  showAll.textContent = `Show all ${runs.length}`;
}

/** Users' models have no picture of their own. @param {string} model */
function modelPicture(model) {
  const pictures = [...document.images].filter((image) => image.dataset.model === model);
  return pictures[0]?.src ?? "/static/own/card.svg";
}

/** @param {Entry} run */
function card(run) {
  const name = run.name || run.title;
  const src = run.picture ?? modelPicture(run.model);
  const link = element("a", { href: addressOf(run) }, element("img", { src, alt: "" }));
  link.append(element("b", {}, name), element("span", {}, run.progress));
  const date = element(
    "time",
    { dateTime: new Date(run.date).toISOString() },
    dates.format(run.date),
  );
  /** @param {string} label @param {() => void} onclick */
  const button = (label, onclick) =>
    element("button", { className: "quiet", ariaLabel: `${label} ${name}`, onclick }, label);
  const tools = element("p", { className: "run-tools" });
  tools.append(
    button("Rename", () => rename(run, tools)),
    button("Forget", () => forget(run)),
  );
  return element("li", { className: "card" }, link, date, tools);
}

/** @param {Entry} run @param {HTMLElement} place */
function rename(run, place) {
  const box = element("input", { type: "text", ariaLabel: "Name", maxLength: 80 });
  box.value = run.name || run.title;
  box.onblur = () => {
    box.onblur = null;
    remember(run.key, { name: box.value.trim() });
    // Only this card, since the click that ended the typing may be on its way to another.
    place.closest("li")?.replaceWith(card({ ...run, name: box.value.trim() }));
  };
  box.onkeydown = ({ key }) => {
    if (key === "Escape") box.value = run.name ?? "";
    if (key === "Escape" || key === "Enter") box.blur();
  };
  place.replaceChildren(box);
  box.select();
}

/** @param {Entry} run */
function forget(run) {
  /** @param {boolean} hidden */
  function hide(hidden) {
    remember(run.key, { hidden });
    dismiss("run");
    show();
  }
  hide(true);
  const offers = [{ label: "Undo", onClick: () => hide(false) }];
  notify("run", `“${run.name || run.title}” is off the list.`, { offers });
}

const confirmation = byId("forget-dialog", HTMLDialogElement);
byId("forget-all").onclick = () => confirmation.showModal();
byId("forget-all-confirmed").onclick = async () => {
  confirmation.close();
  dismiss("run");
  await forgetEverything().then(
    () => notify("run", "This browser now remembers no runs, and the server has deleted them."),
    (error) => notifyError(`Nothing was forgotten here: ${error.message}`),
  );
  show();
};
showAll.onclick = () => {
  showsAll = true;
  show();
};
addEventListener("pageshow", show);
// A run that is playing in another tab updates its entry every second.
addEventListener("storage", () => byId("mine").matches(":focus-within, :hover") || show());
show();
