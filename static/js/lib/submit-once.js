/** Importing this guards every form on the page: a second tap would only throw away the first one's answer. */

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
