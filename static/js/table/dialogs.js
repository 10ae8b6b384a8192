/** Opens and closes the page's dialogs. */

import { dialog } from "../lib/dom.js";
import { AFTER_CHANGE_MS, settle } from "../lib/settle.js";

/** @param {string} name */
export function openDialog(name) {
  for (const open of document.querySelectorAll("dialog")) open.close();
  dialog(`#${name}`).showModal();
  settle(dialog(`#${name}`), AFTER_CHANGE_MS);
  dialog(`#${name}`).dispatchEvent(new Event("opened"));
}

export function enableDialogs() {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const name = target.closest("[data-opens]")?.getAttribute("data-opens");
    if (name) openDialog(name);
    else if (target.matches("dialog:not(.settling)") || target.closest("[data-closes]")) {
      target.closest("dialog")?.close();
      settle(document.body, AFTER_CHANGE_MS); // the spots are behind it
    }
  });
}
