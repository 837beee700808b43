/** Keeps the answer to one of the model's queries true of the run on show. */

import { RequestError } from "./connection.js";
import { notifyError } from "./notices.js";

/** @import { AnyModel, Lab } from "./lab.js" */
/**
 * @template [Name=string], [Request=object]
 * @typedef {object} Question
 * @property {Name} query
 * @property {Request} [request]
 * @property {number} [run]
 * @property {number} [step] Asks the run as it was then.
 * @property {unknown} [moment] When this alone changes, such as with the clock, the question is
 *   asked again, and the last answer stays on show meanwhile.
 * @property {boolean} [timeless] Whether edits and restarts leave the answer as it is.
 */
/** A function's result may hold keys beyond its type, which the server would refuse.
 * @template Given, Known @typedef {Known & {[Key in Exclude<keyof Given, keyof Known>]?: never}} Only */

const RETRY_MS = 500;

/**
 * Asks one question at a time, and again after an edit, a restart or a reconnection. An answer
 * to a question that is no longer the one wanted is dropped.
 * @template {AnyModel} Model
 * @template {keyof Model["queries"]} Name
 * @template {Only<Request, Model["queries"][Name]["request"]>} Request
 * @param {Lab<Model>} lab
 * @param {object} options
 * @param {() => Question<Name, Request> | null} options.question Null while no answer is needed.
 * @param {(answer: Model["queries"][Name]["answer"], question: Question<Name, Request>) => void} options.show
 * @param {Element[]} [options.marks] Marked as waiting while they show another question's answer.
 * @param {number} [options.restMs] Between questions, which take time from the run.
 * @returns {() => void} Call it when `question` would give something else; frames do so too.
 */
export function keepFresh(lab, { question, show, marks = [], restMs = 0 }) {
  let [answered, shownSubject, refusedSubject, busy] = ["", "", "", false];

  function wanted() {
    const asked = lab.snapshot && lab.id ? question() : null;
    if (!asked) return null;
    const subject = JSON.stringify([{ ...asked, moment: 0 }, asked.timeless || lab.edition]);
    return { asked, subject, key: JSON.stringify([subject, asked.moment]) };
  }

  async function refresh() {
    const now = wanted();
    for (const node of marks) node.ariaBusy = String(now !== null && now.subject !== shownSubject);
    if (!now) answered = "";
    if (!now || busy || now.key === answered) return;
    busy = true;
    const { query, request, run, step } = now.asked;
    let rest = restMs;
    try {
      const answer = await lab.request("ask", { query, arguments: request, run, step });
      if (wanted()?.subject === now.subject) {
        [answered, shownSubject, refusedSubject] = [now.key, now.subject, ""];
        show(answer, now.asked);
      }
    } catch (error) {
      rest = RETRY_MS;
      if (!(error instanceof RequestError)) reportError(error);
      else if (error.kind === "refused") refuse(now, error);
    }
    setTimeout(() => {
      busy = false;
      refresh();
    }, rest);
  }

  /** A question can cross a restart on its way, so only a second refusal is final.
   * @param {{subject: string, key: string}} refused @param {Error} error */
  function refuse({ subject, key }, error) {
    if (refusedSubject === subject && wanted()?.subject === subject) {
      answered = key;
      notifyError(error.message);
    }
    refusedSubject = subject;
  }

  lab.onFrame(refresh);
  lab.onOpen(refresh);
  return refresh;
}
