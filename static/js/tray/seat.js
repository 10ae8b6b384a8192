/** Where a player stands at a table with seats, and that in words. @import {State} from "../client/types.js" */

import { _ } from "../lib/i18n.js";

/** @type {Record<string, string>} */
const WARNINGS = {
  timeouts: _("One more time-out and you lose your seat."),
  idle: _("People are waiting: bet on the next hand, or you lose your seat."),
};
/** @type {Record<string, string>} */
const LOSSES = {
  timeouts: _("You lost your seat: your time ran out too often."),
  idle: _("You lost your seat: you were not betting, and people were waiting."),
};

/** @param {State} state */
export function placeOf({ circle, you }) {
  const isMine = (/** @type {{player: number} | null} */ entry) => entry?.player === you?.player;
  const seats = circle?.seats ?? [];
  const taken = seats.filter((seat) => seat && !seat.leaving);
  const seat = you ? taken.find(isMine) : undefined;
  const inLine = (circle?.waiting ?? []).findIndex(isMine) + 1;
  return {
    seated: Boolean(seat),
    inLine,
    full: seats.length > 0 && taken.length === seats.length,
    needsCompany: taken.length < 2,
    warning: WARNINGS[seat?.warning ?? ""] ?? "",
    loss: seat || inLine ? "" : (LOSSES[circle?.unseated?.find(isMine)?.reason ?? ""] ?? ""),
  };
}
