/** "All parameters", made from the declarations. Live ones apply at once, others on a restart. */

import { byId, element } from "./dom.js";
import { parameterField } from "./fields.js";
import { words } from "./format.js";

/** @import { Lab } from "./lab.js" */
/** @import { Value, Values } from "./types.js" */
/** @typedef {{runs: () => Values[] | undefined}} ParameterForm */

/**
 * @param {Lab} lab
 * @returns {ParameterForm} `runs` gives the parameters for the next restart, if they are new.
 */
export function mountParameterForm(lab) {
  const declarations = Object.entries(lab.model.parameters);
  /** Values that wait for a restart. @type {Values} */
  const staged = {};
  const current = (/** @type {string} */ name) =>
    new Set(lab.snapshot?.setup.parameters.map((run) => run[name]));
  const hasStaged = () => Object.keys(staged).length > 0;
  // With nothing staged the server keeps its own, which may be newer than the page's.
  const runs = () =>
    hasStaged() ? lab.snapshot?.setup.parameters.map((run) => ({ ...run, ...staged })) : undefined;

  /** @param {[string, Value][]} entries */
  async function set(entries) {
    const isLive = (/** @type {string} */ name) => lab.model.parameters[name].live;
    Object.assign(staged, Object.fromEntries(entries.filter(([name]) => !isLive(name))));
    const live = entries.filter(([name]) => isLive(name));
    if (!live.length || !(await lab.change(Object.fromEntries(live)))) refresh();
  }

  /** @type {Map<string, HTMLElement>} */
  const groups = new Map();
  const fields = declarations.map(([name, declared]) => {
    const field = parameterField(name, declared, (value) => set([[name, value]]));
    const heading = element("h3", {}, words(declared.group));
    const group = groups.get(declared.group) ?? element("section", {}, heading);
    groups.set(declared.group, group);
    group.append(field.node);
    return { name, ...field };
  });
  byId("parameter-fields").append(...groups.values());

  function refresh() {
    for (const { name, node, show } of fields) {
      const [value, ...others] = current(name);
      const reached = String(staged[name]) === String(value) || Number(staged[name]) === value;
      if (reached) delete staged[name];
      show(staged[name] ?? value);
      node.disabled = others.length > 0;
      node.title = others.length ? "The runs side by side differ in this" : "";
      node.classList.toggle("staged", name in staged);
    }
    byId("staged").hidden = !hasStaged();
  }
  lab.onSetup(refresh);

  byId("apply-staged").onclick = () => lab.restart({ runs: runs() });
  byId("reset-parameters").onclick = () => {
    const altered = declarations.filter(
      ([name, declared]) =>
        current(name).size === 1 && (name in staged || !current(name).has(declared.default)),
    );
    set(altered.map(([name, declared]) => [name, declared.default]));
  };
  return { runs };
}
