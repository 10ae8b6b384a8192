/** The keys that press the table's controls. */

const BETTING = '[data-house-banked][data-role="playing"]';
/** @type {Record<string, string>} */
const KEYS = {
  p: '[data-house-banked] [data-spot="player"]',
  b: '[data-house-banked] [data-spot="banker"]',
  t: '[data-house-banked] [data-spot="tie"]',
  u: '[data-action="undo"]',
  c: '[data-action="clear"]',
  r: '[data-action="repeat"]',
  d: '[data-action="double"]',
  y: '[data-action="ready"]',
  a: `${BETTING} #all-in`,
  s: "#squeeze:not([hidden]) #turn-over",
  o: '[data-house-banked] [data-opens="odds"]',
  g: "[data-guide]",
  m: "#mute",
  "?": '[data-opens="menu"]',
};

/**
 * A Latin layout keeps the letters printed on its keys. Another script's keys are read by their place, which is where
 * such keyboards print the Latin letters. So is the top row, whose digits need Shift on AZERTY.
 * @param {KeyboardEvent} event
 */
export function shortcutOf({ key, code }) {
  if (/^[a-z\d?]$/i.test(key)) return key.toLowerCase();
  if (code.startsWith("Digit")) return code.slice(-1);
  const otherScript = key === "Process" || (/[\p{L}\p{M}]/u.test(key) && !/\p{Script=Latin}/u.test(key));
  return otherScript && code.startsWith("Key") ? code.slice(-1).toLowerCase() : "";
}

export function enableKeyboard() {
  document.addEventListener("keydown", (event) => {
    const typing =
      // A dialog's input keeps the focus for a moment after the dialog has closed.
      (event.target instanceof HTMLInputElement && !event.target.closest("dialog")) ||
      document.querySelector("dialog[open]");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const key = shortcutOf(event);
    const selector = /^[1-7]$/.test(key) ? `${BETTING} [data-key="${key}"]` : KEYS[key];
    const control = selector ? document.querySelector(selector) : null;
    if (control instanceof HTMLElement) {
      event.preventDefault();
      control.click();
    }
  });
}
