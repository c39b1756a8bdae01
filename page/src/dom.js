// Builds elements. Text only ever becomes text nodes, so a description cannot add markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return made;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * One of the engine's drawings, which has its text escaped. It is named by what it stands beside.
 *
 * @param {string} svg
 */
export function picture(svg) {
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
  const root = /** @type {SVGSVGElement} */ (parsed.querySelector("svg"));
  root.querySelector("title")?.remove();
  root.setAttribute("aria-hidden", "true");
  return root;
}

/**
 * A clause as a sentence, with what is in backticks set as code.
 *
 * @param {string} clause
 */
export function sentence(clause) {
  const stop = /[.?!]$/.test(clause) ? "" : ".";
  return withCode(clause.charAt(0).toUpperCase() + clause.slice(1) + stop);
}

/** @param {string} text */
export function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

/** @type {Map<string, string>} */
const shown = new Map();

/**
 * Fills an element anew if its `data` has changed, and keeps the focus where it was.
 * Leaving the rest alone keeps menus open, and spares those who listen to the page.
 *
 * @param {string} id
 * @param {unknown} data
 * @param {() => Child[]} build
 */
export function fill(id, data, build) {
  const key = JSON.stringify(data);
  if (shown.get(id) === key) return;
  shown.set(id, key);
  const parent = byId(id);
  const focused = parent.contains(document.activeElement) && document.activeElement?.id;
  parent.replaceChildren(...element("div", {}, ...build()).childNodes);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
