/** Passing messages, and messages that stay until dismissed. */

import { $, $$, button, fill, h, withNames } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { AFTER_TAP_MS, settle } from "../../lib/settle.js";

const TOAST_MS = 4000;
/** The newest notice shows first, unless one of these kinds is there. The later a kind, the more urgent. */
const URGENT = ["failure", "forfeit"];
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const box = $("#toast");
  // Outside an open dialog it would be behind it, and hidden from screen readers.
  (document.querySelector("dialog[open]") ?? $("main")).append(box);
  fill(box, h("p", {}, ...withNames(text)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(box), TOAST_MS);
}

/** @param {string} kind @param {(Node | string)[]} content @param {() => void} [onDismiss] */
export function pin(kind, content, onDismiss) {
  function remove() {
    notice.remove();
    for (const next of $$("#pinned, #road-strip, #lesson-offer")) settle(next, AFTER_TAP_MS); // it takes this one's place
    onDismiss?.();
  }
  const dismiss = button("✕", remove, { "aria-label": _("Dismiss") });
  const notice = h("div", { class: `pinned ${kind}`, role: "alert" }, h("div", {}, ...content), dismiss);
  const isMoreUrgent = (/** @type {Element} */ other) => URGENT.indexOf(other.classList[1]) > URGENT.indexOf(kind);
  $("#pinned").insertBefore(notice, $$("#pinned > *").find((other) => !isMoreUrgent(other)) ?? null);
  return notice;
}
