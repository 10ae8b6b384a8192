/** The names of spots and cards, and why a command was refused. @import {Frame, Terms} from "./types.js" */

import { _ } from "./i18n.js";
import { chips } from "./money.js";

/** @type {Record<string, string>} */
export const NAMES = {
  player: _("Player"),
  banker: _("Banker"),
  tie: _("Tie"),
  player_pair: _("Player Pair"),
  banker_pair: _("Banker Pair"),
  either_pair: _("Either Pair"),
  perfect_pair: _("Perfect Pair"),
  big: _("Big"),
  small: _("Small"),
  player_bonus: _("Player Bonus"),
  banker_bonus: _("Banker Bonus"),
  lucky_6: _("Lucky 6"),
  dragon_7: _("Dragon 7"),
  panda_8: _("Panda 8"),
  cover: _("Cover"),
  bank: _("Bank at risk"),
};

/** @type {Record<string, string>} */
const SIDE_ODDS = {
  player_pair: "11:1",
  banker_pair: "11:1",
  either_pair: "5:1",
  perfect_pair: "25–200:1",
  big: "0.54:1",
  small: "1.5:1",
  player_bonus: "1–30:1",
  banker_bonus: "1–30:1",
  lucky_6: "12–20:1",
  dragon_7: "40:1",
  panda_8: "25:1",
};

/** @param {string} spot @param {Terms} terms */
export function paysText(spot, { commission, tie_pays }) {
  if (spot === "tie") return `${tie_pays}:1`;
  if (spot !== "banker") return SIDE_ODDS[spot] ?? "1:1";
  if (commission === "commission") return "0.95:1";
  return commission === "ez" ? _("1:1, Dragon 7 pushes") : _("1:1, half on 6");
}

/** @type {Record<string, string>} */
const RANKS = { A: _("an ace"), 8: _("an 8"), T: _("a 10"), J: _("a jack"), Q: _("a queen"), K: _("a king") };
/** @type {Record<string, string>} */
const SUITS = { c: _("clubs"), d: _("diamonds"), h: _("hearts"), s: _("spades") };

/** @param {string} rank */
export const rankName = (rank) => RANKS[rank] ?? _("a {rank}", { rank });

/** @param {string} card */
export const cardName = (card) => _("{rank} of {suit}", { rank: rankName(card[0]), suit: SUITS[card[1]] });

/** @param {Frame} refusal */
export function refusalText({ code, limit, message }) {
  /** @type {Record<string, string>} */
  const reasons = {
    not_joined: _("Join with a nickname first."),
    betting_closed: _("Too late: no more bets."),
    below_minimum: _("The minimum is {limit}.", { limit: chips(limit ?? 0) }),
    above_maximum: _("The maximum is {limit}.", { limit: chips(limit ?? 0) }),
    insufficient_chips: _("You do not have enough chips."),
    not_your_turn: _("It is not your turn."),
    illegal_choice: _("Not with those cards: draw on 0 to 4, stand on 6 or 7."),
    rate_limited: _("Slow down a little, then try again."),
    refill_refused: _("You still have chips on a table."),
    not_allowed: _("That is not possible at this table now."),
    not_host: _("Only the host can do that."),
    table_full: _("The seats and the waiting list are full."),
    muted: _("You have been muted."),
  };
  return reasons[code] ?? message;
}
