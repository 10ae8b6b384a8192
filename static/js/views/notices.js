/** Passing messages, messages that stay until dismissed, and the state of the connection. @import {App} from "../app.js" @import {View} from "../types.js" */

import { $, button, fill, h, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { chips } from "../money.js";
import { refusalText } from "../words.js";

const TOAST_MS = 4000;
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const box = $("#toast");
  // Outside an open dialog it would be behind it, and hidden from screen readers.
  (document.querySelector("dialog[open]") ?? $(".felt")).append(box);
  fill(box, h("p", {}, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(box), TOAST_MS);
}

/** @param {string} kind @param {(Node | string)[]} content @param {() => void} [onDismiss] */
export function pin(kind, content, onDismiss) {
  const dismiss = button(_("Dismiss"), () => {
    notice.remove();
    onDismiss?.();
  });
  const notice = h("div", { class: `pinned ${kind}`, role: "alert" }, h("div", {}, ...content), dismiss);
  $("#pinned").append(notice);
  return notice;
}

/** @param {App} app @returns {View} */
export function noticesView(app) {
  const [banner, changed] = [$("#connection"), watcher()];
  /** @type {Record<string, string>} */
  const troubles = {
    reconnecting: _("Connection lost. Reconnecting…"),
    waiting: _("The table is waiting for its database. Your chips are safe."),
    full: _("The server is full. Trying again…"),
    shut_out: _("You can no longer be at this table."),
    too_many_tabs: _("This table is open in too many of your tabs. Close some, then reload."),
  };
  app.statusViews.push((status) => {
    if (!changed(status)) return;
    document.body.dataset.connection = status;
    fill(banner, troubles[status], status === "shut_out" && h("a", { href: "/" }, _("Lobby")));
    if (status === "signed_out") setTimeout(() => location.reload(), 500); // time for a new cookie to land
  });
  /** @type {HTMLElement | undefined} */
  let announcement;
  return (_state, frame) => {
    if (frame.type === "refused" && frame.command && !["pledge", "reveal"].includes(frame.command.type))
      toast(refusalText(frame));
    if (frame.type === "last_hand") toast(_("A new shoe after this round."));
    if (frame.type === "topped_up")
      toast(_("The host gave {nickname} {amount}.", { ...frame, amount: chips(frame.amount) }));
    if (frame.type === "announcement") {
      announcement?.remove();
      announcement = pin("announcement", [frame.text]);
    }
  };
}
