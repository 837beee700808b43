/**
 * Builds an element. Strings become text nodes, so users' text can never become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (node);
}

/**
 * An element that the template must have.
 * @template {Element} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const node = document.getElementById(id);
  if (!(node instanceof (kind ?? HTMLElement))) throw new Error(`The page lacks #${id}`);
  return /** @type {Kind} */ (/** @type {unknown} */ (node));
}

/** What the template holds as JSON. @param {string} id */
export const pageData = (id) => JSON.parse(byId(id).textContent ?? "");

/** @param {string} name */
export const inputsNamed = (name) =>
  /** @type {HTMLInputElement[]} */ ([...document.getElementsByName(name)]);

/** The value of the checked one among radio buttons. @param {string} name */
export const chosen = (name) => inputsNamed(name).find((input) => input.checked)?.value ?? "";

/**
 * Leaves unchanged text alone, which spares layout and keeps a selection.
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Paints the filled part of a slider's track.
 * @param {HTMLInputElement} slider
 */
export function fillSlider(slider) {
  const [low, high] = [Number(slider.min), Number(slider.max)];
  const share = high > low ? (slider.valueAsNumber - low) / (high - low) : 1;
  slider.style.setProperty("--fill", `${(100 * share).toFixed(1)}%`);
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
