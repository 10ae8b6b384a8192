/** Passing messages, messages that stay until dismissed, and the state of the connection. @import {App} from "../app.js" @import {Frame, View} from "../types.js" */

import { $, button, fill, h, isolated, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { commandNames, isPlayers, tooLateText, unconfirmedText } from "../link/reports.js";
import { chips } from "../money.js";
import { sum } from "../store.js";
import { AFTER_TAP_MS, settle } from "../tray/settle.js";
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
    settle($("#pinned"), AFTER_TAP_MS); // the next notice moves up
    onDismiss?.();
  });
  const notice = h("div", { class: `pinned ${kind}`, role: "alert" }, h("div", {}, ...content), dismiss);
  $("#pinned").append(notice);
  return notice;
}

/** The banner: what is wrong with the connection, and what the table has not confirmed. @param {App} app */
function connectionView(app) {
  const [banner, changed] = [$("#connection"), watcher()];
  /** @type {Record<string, string>} */
  const troubles = {
    reconnecting: _("Connection lost. Reconnecting…"),
    waiting: _("The table is waiting for its database. Your chips are safe."),
    full: _("The server is full. Trying again…"),
    shut_out: _("You can no longer be at this table."),
    too_many_tabs: _("This table is open in too many of your tabs. Close some, then reload."),
  };
  return (/** @type {string} */ status) => {
    const { pending, overdue } = app.socket;
    const waiting = [...pending.values()].filter(isPlayers);
    const inDoubt = waiting.some(({ id }) => overdue.has(id));
    const doubt = inDoubt ? unconfirmedText(waiting, sum(app.state?.you?.stakes ?? {})) : "";
    if (!changed(status, doubt)) return;
    document.body.dataset.connection = status;
    document.body.toggleAttribute("data-unconfirmed", inDoubt);
    const words = [troubles[status], doubt].filter(Boolean).join(" ");
    fill(banner, words || null, status === "shut_out" && h("a", { href: "/" }, _("Lobby")));
    if (status === "signed_out") setTimeout(() => location.reload(), 500); // time for a new cookie to land
  };
}

/** A refusal is a passing message, unless it comes so late that the player thought the thing done. @returns {View} */
function refusalsView() {
  /** @type {Frame[]} */
  let tooLate = [];
  /** @type {HTMLElement | undefined} */
  let notice;
  return (_state, { type, command, code, reason, limit, message, overdue }) => {
    if (!isPlayers(command)) return;
    if (type === "unanswered") {
      pin("lost", [_("May not have reached the table: {commands}.", { commands: commandNames([command]) })]);
    } else if (type === "refused" && overdue && ["betting_closed", "not_your_turn"].includes(code)) {
      tooLate = [...(notice?.isConnected ? tooLate : []), command];
      notice?.remove();
      notice = pin("lost", [tooLateText(tooLate)]);
    } else if (type === "refused" && command.type !== "host")
      toast(
        refusalText({
          code,
          reason: command.type === "back" && code === "not_allowed" ? "cannot_back" : reason,
          limit,
          message,
        }),
      );
    else if (type === "ack" && !overdue && "round" in command) notice?.remove();
  };
}

/** @param {Frame} entry */
function entryText({ how, nickname, chips: stack }) {
  const values = { nickname: isolated(nickname), amount: chips(stack) };
  return how === "rebuy"
    ? _("{nickname} rebuys, and is back with {amount}.", values)
    : _("{nickname} joins late, with {amount}.", values);
}

/** @param {App} app @returns {View} */
export function noticesView(app) {
  app.statusViews.push(connectionView(app));
  const showRefusals = refusalsView();
  /** @type {HTMLElement | undefined} */
  let announcement;
  return (state, frame) => {
    showRefusals(state, frame);
    if (frame.type === "last_hand") toast(_("A new shoe after this round."));
    if (frame.type === "topped_up")
      toast(
        _("The host gave {nickname} {amount}.", { nickname: isolated(frame.nickname), amount: chips(frame.amount) }),
      );
    if (frame.type === "tournament" && frame.entry) toast(entryText(frame.entry));
    if (frame.type === "announcement") {
      announcement?.remove();
      announcement = pin("announcement", [frame.text]);
    }
  };
}
