/** The Studies page: orders a study, and follows it. The address names it, so a reload returns. */

import { byId, pageData, setText } from "../core/dom.js";
import { downloadFrom } from "../core/exporting.js";
import { count, words } from "../core/format.js";
import { entry, remember } from "../core/my-runs.js";
import { dismiss, notify, notifyError } from "../core/notices.js";
import { showFindings } from "./findings.js";
import { PlanForm } from "./form.js";

/** @import { Plan } from "./form.js" */
/**
 * @typedef {object} Status
 * @property {"waiting" | "running" | "stopping" | "stopped" | "finished"} state
 * @property {number} done
 * @property {number} size
 * @property {number} ahead
 * @property {number | null} secondsLeft
 * @property {boolean} mine
 * @property {string | null} reason
 * @property {Plan} study
 */

const POLL_MS = 1000;

const { models } = pageData("catalogue");
const form = new PlanForm(models);
// Tells the server whose study it is, so that only those who ordered one can cancel it.
const requester =
  localStorage.getItem("forethought-requester") ??
  crypto.getRandomValues(new Uint32Array(4)).join("-");
localStorage.setItem("forethought-requester", requester);

let studyId = "";
/** What a visitor has put into the form gives way only to a preset that they then choose. */
let isFormEdited = false;
/** Each call of `follow` retires the one before. */
let followings = 0;

class Refusal extends Error {}

/**
 * @param {string} path
 * @param {object} [body]
 */
async function call(path, body) {
  const headers = { "Content-Type": "application/json", "X-Requester": requester };
  const post = body && { method: "POST", body: JSON.stringify({ ...body, requester }) };
  const response = await fetch(`/studies${path}`, { headers, ...post });
  const answer = await response.json();
  if (answer.error)
    throw response.status === 429 ? new Error(answer.error) : new Refusal(answer.error);
  return answer;
}

/** @param {() => Plan} plan */
async function order(plan) {
  try {
    const { id } = await call("", plan());
    dismiss("error");
    if (id !== studyId) history.pushState(null, "", `?study=${id}`);
    followAddress();
  } catch (error) {
    notifyError(/** @type {Error} */ (error).message);
  }
}

/** @param {"cancel" | "resume"} wish */
const request = (wish) =>
  call(`/${studyId}/${wish}`, {}).then(follow, (error) => notifyError(error.message));

function followAddress() {
  const named = encodeURIComponent(new URLSearchParams(location.search).get("study") ?? "");
  if (named !== studyId) {
    showFindings("");
    byId("progress").hidden = true;
  }
  studyId = named;
  byId("presets", HTMLDetailsElement).open = !studyId;
  follow();
}

async function follow() {
  const [turn, path] = [++followings, `/${studyId}`];
  let [drawn, isFirst] = [-1, true];
  while (studyId && turn === followings) {
    try {
      /** @type {Status} */
      const status = await call(`${path}/status`);
      if (turn !== followings) return;
      dismiss("connection");
      showStatus(status);
      keepInMyRuns(status, isFirst);
      if (isFirst && !isFormEdited) form.show(status.study);
      if (isFirst) byId("progress").scrollIntoView({ block: "nearest" });
      isFirst = false;
      // Redrawing would pull a link from under the pointer.
      if (status.done !== drawn && !document.querySelector("#findings a:hover")) {
        const { done, html } = await call(`${path}/findings`);
        if (turn !== followings) return;
        if (done !== drawn) showFindings(html);
        drawn = done;
        if (done > status.done) {
          showStatus({ ...status, done });
          keepInMyRuns({ ...status, done }, false);
        }
      }
      if (["finished", "stopped"].includes(status.state) && drawn >= status.done) return;
    } catch (error) {
      if (error instanceof Refusal) return notifyError(error.message);
      notify("connection", "The server cannot be reached. Reconnecting…", { tone: "warning" });
    }
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}

/** @param {Status} status */
function showStatus({ state, done, size, ahead, secondsLeft, mine, reason, study }) {
  const runs = `${count(done)} of ${count(size)} runs`;
  const text = {
    waiting: `Waiting: ${ahead === 1 ? "one study is" : `${ahead} studies are`} ahead in the queue`,
    running: secondsLeft === null ? `${runs}…` : `${runs}, about ${duration(secondsLeft)} left`,
    stopping: "Stopping…",
    stopped: `Stopped at ${runs}${reason ? `. ${reason}` : ""}`,
    finished: `Finished: ${count(size)} runs`,
  }[state];
  const shared = !mine && ["waiting", "running"].includes(state) ? ", for someone else" : "";
  setText(byId("progress-text"), text + shared);
  Object.assign(byId("progress-bar"), { max: size, value: done });
  const shown = { progress: true, cancel: mine, resume: state === "stopped" };
  for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
  byId("history-file").hidden = !study.every;
  byId("replay-hint").hidden = !done;
}

/** @param {Status} status @param {boolean} isJustOpened */
function keepInMyRuns({ done, size, study }, isJustOpened) {
  const progress = `${count(done)} of ${count(size)} runs`;
  if (!isJustOpened && entry(studyId)?.progress === progress) return;
  const varied = Object.keys(study.vary).map(words).join(" and ").toLowerCase();
  remember(studyId, {
    kind: "study",
    listed: true,
    model: study.model,
    title: `${words(study.model)} study${varied && ` of ${varied}`}`,
    address: `/studies?study=${studyId}`,
    progress,
    date: Date.now(),
  });
}

/** @param {number} seconds */
const duration = (seconds) =>
  seconds < 100 ? `${Math.ceil(seconds)} s` : `${count(seconds / 60)} min`;

byId("plan").onsubmit = (event) => {
  event.preventDefault();
  order(() => form.read());
};
byId("plan").oninput = () => {
  isFormEdited = true;
};
byId("cancel").onclick = () => request("cancel");
byId("resume").onclick = () => request("resume");
for (const button of document.querySelectorAll("[data-preset]")) {
  button.addEventListener("click", () => {
    isFormEdited = false;
    order(() => JSON.parse(button.getAttribute("data-preset") ?? ""));
  });
}
for (const button of document.querySelectorAll("[data-file]")) {
  const name = button.getAttribute("data-file");
  button.addEventListener("click", () => downloadFrom(`/studies/${studyId}/files/${name}`));
}
addEventListener("popstate", followAddress);
followAddress();
