/** Dialogs, the mute button and the keyboard. */

import { $, dialog, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { isMuted, toggleMute } from "../sound.js";

/** @type {Record<string, string>} */
const KEYS = {
  p: '[data-spot="player"]',
  b: '[data-spot="banker"]',
  t: '[data-spot="tie"]',
  u: '[data-action="undo"]',
  c: '[data-action="clear"]',
  r: '[data-action="repeat"]',
  d: '[data-action="double"]',
  y: '[data-action="ready"]',
  s: "#squeeze:not([hidden]) #turn-over",
  o: 'body:not([data-style="chemin"]) [data-opens="odds"]',
  g: "[data-guide]",
  m: "#mute",
  "?": '[data-opens="menu"]',
};

/** @param {string} name */
export function openDialog(name) {
  for (const open of document.querySelectorAll("dialog")) open.close();
  dialog(`#${name}`).showModal();
  dialog(`#${name}`).dispatchEvent(new Event("opened"));
}

export function enableControls() {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const name = target.closest("[data-opens]")?.getAttribute("data-opens");
    if (name) openDialog(name);
    else if (target instanceof HTMLDialogElement || target.closest("[data-closes]")) target.closest("dialog")?.close();
  });

  const showMute = () => setText($("#mute"), isMuted() ? _("Sound is off") : _("Sound is on"));
  $("#mute").addEventListener("click", () => [toggleMute(), showMute()]);
  showMute();

  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof HTMLInputElement || document.querySelector("dialog[open]");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const key = event.key.toLowerCase();
    const selector = /^[1-6]$/.test(key) ? `[data-key="${key}"]` : KEYS[key];
    const control = selector ? document.querySelector(selector) : null;
    if (control instanceof HTMLElement && (document.body.dataset.style !== "chemin" || !control.matches(".spot"))) {
      event.preventDefault();
      control.click();
    }
  });
}
