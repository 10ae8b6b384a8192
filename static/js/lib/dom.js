/** Small DOM helpers. Strings always become text nodes, so people's words can never become markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {Child[]} children */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/** @template {Element} T @param {T} element @param {Child[]} children */
export function fill(element, ...children) {
  const kept = children.filter((child) => child !== false && child != null);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {Attributes} [attributes] @param {Child[]} children */
export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/** @template {keyof SVGElementTagNameMap} K @param {K} tag @param {Attributes} [attributes] @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} label @param {() => unknown} onclick @param {Attributes} [attributes] */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/** A person's name as an element: it keeps its own direction, and page translators leave it alone. @param {string} nickname */
export const nameOf = (nickname) => h("bdi", { translate: "no" }, nickname);

/** A person's name for the middle of a plain string, where it must not reorder its neighbours. @param {string} nickname */
export const isolated = (nickname) => `\u2068${nickname}\u2069`;

/** Text in which each isolated name has become an element. @param {string} text */
export const withNames = (text) => text.split(/[\u2068\u2069]/).map((part, at) => (at % 2 ? nameOf(part) : part));

/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement} */
export function $(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {HTMLElement} */ (found);
}

/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement[]} */
export const $$ = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** @param {string} selector */
export const dialog = (selector) => /** @type {HTMLDialogElement} */ ($(selector));

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Redraws an element, and gives the focus back to the button with the same `name`. @param {Element} element @param {() => unknown} redraw */
export function keepingFocus(element, redraw) {
  const name = element.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  redraw();
  if (name) $$(`[name="${CSS.escape(name)}"]`, element)[0]?.focus({ preventScroll: true });
}

/** Makes a check that is true when its arguments differ from last time, so a view redraws only what changed. */
export function watcher() {
  /** @type {string | undefined} */
  let last;
  return (/** @type {unknown[]} */ ...values) => {
    const before = last;
    last = JSON.stringify(values);
    return last !== before;
  };
}

/** For work that a tapped chip should not wait for. @param {() => void} work */
export const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work, 20));

export const motionAllowed = () => !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;
