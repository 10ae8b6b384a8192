/** What the dealer says while a party's bets are sealed, and when they are turned up. @import {Words} from "../game/calls.js" @import {OpenBets} from "../generated/frames.js" @import {Round, State} from "../client/types.js" */

import { sum } from "../client/store.js";
import { chips } from "../game/money.js";
import { NAMES } from "../game/words.js";
import { isolated } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { HANDS, isStillIn, leastStake, mayBet } from "./rules.js";

/** @param {State} state @param {Round} round */
function whileSealed(state, { terms }) {
  const { you, table, evening } = state;
  if (table.status === "paused") return _("The table pauses after this round.");
  if (evening && mayBet(state) && !you?.place)
    return _("Bet to join this heat, with {amount} chips.", { amount: chips(evening.late_stack) });
  if (!you || !isStillIn(you)) return _("Bets are secret until all are in.");
  if (you.ready) return _("You are ready. Waiting for the others.");
  if (sum(you.stakes)) return _("Your bet is in. Nobody sees it until all are.");
  const least = leastStake(terms, you.balance);
  const values = { amount: chips(least) };
  return least < you.balance
    ? _("Tap Player or Banker to bet {amount} or more.", values)
    : _("Tap Player or Banker to bet your last {amount}.", values);
}

/** @param {OpenBets} open */
function atStake(open) {
  const hand = HANDS.find((name) => open[`if_${name}`] && open[`if_${name}`]?.player !== open.leader?.player);
  const rising = hand && open[`if_${hand}`];
  if (rising)
    return _("{nickname} takes the lead if {hand} wins.", { nickname: isolated(rising.nickname), hand: NAMES[hand] });
  return open.leader ? _("{nickname} is in the lead.", { nickname: isolated(open.leader.nickname) }) : "";
}

/** Null when the ordinary call will do. @param {State} state @returns {Words | null} */
export function partyWords(state) {
  const { round, call } = state;
  if (round?.phase === "locked" && round.open_bets) return [_("The bets are in."), atStake(round.open_bets)];
  if (round?.terms.sealed && call?.code === "place_bets") return [_("Place your bets."), whileSealed(state, round)];
  return null;
}
