/** Keeps the second tap of a double tap, or a tap already on its way, off a control that has just appeared there. */

export const AFTER_TAP_MS = 600;
export const AFTER_CHANGE_MS = 350;

/** @type {WeakMap<Element, number>} */
const holds = new WeakMap();

/** Nothing in it takes a tap for a while. The keyboard still works. @param {Element} element @param {number} ms */
export function settle(element, ms) {
  holds.set(element, (holds.get(element) ?? 0) + 1);
  element.classList.add("settling");
  setTimeout(() => {
    holds.set(element, (holds.get(element) ?? 1) - 1);
    if (!holds.get(element)) element.classList.remove("settling");
  }, ms);
}
