/** In words: who has been given chips, by a top-up, a rebuy or a late entry. @import {Frame} from "../client/types.js" */

import { isolated } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { chips } from "./money.js";
import { listed } from "./words.js";

/** Rebuys and latecomers that came together. Beyond those listed, it is not known which they were. @param {Frame} frame */
function batchNews({ entry, entries, entered }) {
  return _("{names} come in with new chips.", { names: listed(entered === 2 ? entries : [entry], 2, entered) });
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
