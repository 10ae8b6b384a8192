/** Importing this keeps the second half of a double tap from sending a form again, shutting a menu or landing on the next page. */

import { AFTER_CHANGE_MS, AFTER_TAP_MS, settle } from "./settle.js";

/** After this long with no answer, another tap is a retry and not half of a double tap. */
const PATIENCE_MS = 5000;
/** @type {HTMLFormElement | null} */
let sent = null;
let waiting = 0;

function stopWaiting() {
  clearTimeout(waiting);
  sent?.removeAttribute("aria-busy");
  sent = null;
}

// On the window, so that a form which a script sends by itself has been cancelled by now.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (sent) return event.preventDefault();
  sent = form;
  form.setAttribute("aria-busy", "true");
  waiting = setTimeout(stopWaiting, PATIENCE_MS);
});
// Back can restore the page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && stopWaiting());

addEventListener("click", ({ target }) => {
  const summary = target instanceof Element && target.closest("summary");
  if (summary) settle(summary, AFTER_CHANGE_MS);
});

// A page's clock starts with the tap that led to it.
const sinceTap = document.referrer ? performance.now() : AFTER_TAP_MS;
if (sinceTap < AFTER_TAP_MS) settle(document.body, AFTER_TAP_MS - sinceTap);
