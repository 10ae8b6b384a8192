/** Passing messages, and messages that stay until dismissed. @import {App} from "../../client/app.js" @import {Frame, View} from "../../client/types.js" */

import { chips } from "../../game/money.js";
import { refusalText } from "../../game/words.js";
import { $, $$, button, fill, h, isolated, withNames } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { AFTER_TAP_MS, settle } from "../../lib/settle.js";
import { accountNewsView } from "./account.js";
import { connectionView } from "./connection.js";
import { enableNoticeboard } from "./noticeboard.js";
import { commandNames, isPlayers, tooLateText } from "./unconfirmed.js";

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

/** A refusal is a passing message, unless it comes so late that the player thought the thing done. @returns {View} */
function refusalsView() {
  /** @type {Frame[]} */
  let tooLate = [];
  /** @type {HTMLElement | undefined} */
  let notice;
  return (_state, { type, command, code, reason, limit, message, overdue }) => {
    if (!isPlayers(command)) return;
    if (type === "unanswered") {
      pin("lost", withNames(_("May not have reached the table: {commands}.", { commands: commandNames([command]) })));
    } else if (type === "refused" && overdue && ["betting_closed", "not_your_turn"].includes(code)) {
      tooLate = [...(notice?.isConnected ? tooLate : []), command];
      notice?.remove();
      notice = pin("lost", withNames(tooLateText(tooLate)));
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

/** Rebuys and latecomers that came together. Beyond those listed, it is not known which they were. @param {Frame} frame */
function batchNews({ entry, entries, entered }) {
  const values = { nickname: isolated(entry.nickname), count: entered - 1 };
  if (entered === 2)
    return _("{nickname} and {other} come in with new chips.", { ...values, other: isolated(entries[1].nickname) });
  return _("{nickname} and {count} others come in with new chips.", values);
}

/** A top-up, rebuys or latecomers; nothing for any other frame. @param {Frame} frame */
export function chipNews(frame) {
  const { type, entry, entered, nickname, amount } = frame;
  if (entered > 1) return batchNews(frame);
  if (type !== "topped_up" && !entry) return "";
  const values = { nickname: isolated(entry?.nickname ?? nickname), amount: chips(entry?.chips ?? amount) };
  if (!entry) return _("The host gave {nickname} {amount}.", values);
  return entry.how === "rebuy"
    ? _("{nickname} rebuys, and is back with {amount}.", values)
    : _("{nickname} joins late, with {amount}.", values);
}

/** @param {App} app @returns {View} */
export function noticesView(app) {
  app.statusViews.push(connectionView(app));
  enableNoticeboard();
  const [showRefusals, showAccountNews] = [refusalsView(), accountNewsView(app, pin)];
  /** @type {HTMLElement | undefined} */
  let announcement;
  return (state, frame) => {
    showRefusals(state, frame);
    showAccountNews(state, frame);
    if (frame.type === "last_hand") toast(_("A new shoe after this round."));
    const isOwnEntry = frame.entries?.some((/** @type {Frame} */ { player }) => player === state.you?.player); // told already
    if (chipNews(frame) && !isOwnEntry) toast(chipNews(frame));
    if (frame.type === "announcement") {
      announcement?.remove();
      announcement = pin("announcement", [h("bdi", {}, frame.text)]);
    }
  };
}
