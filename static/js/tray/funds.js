/** What a player has to play with, and whether it is enough. @import {App} from "../client/app.js" @import {State} from "../client/types.js" */

import { sum, termsOf } from "../client/store.js";
import { CHIP } from "../game/money.js";
import { TRAITS } from "../generated/game.js";

/** The limits of the next bet that can be placed. @param {State} state */
export function limitsOf({ round, table, party }) {
  if (round?.phase === "betting") return round.terms;
  return party ? { ...table.terms, minimum: party.minimum } : table.terms;
}

/** The limits of a typed amount. A party's side bets start at one chip. @param {State} state */
export const rackLimitsOf = (state) =>
  state.table.terms.compulsory ? { ...limitsOf(state), minimum: CHIP } : limitsOf(state);

/** @param {App} app @param {State} state */
export function fundsOf(app, state) {
  const [{ you, round, circle }, { stakes, balance }] = [state, app.expected];
  const unsettled = you?.last?.round !== round?.id;
  const inPlay = (unsettled ? sum(stakes) : 0) + (you && circle?.banker === you.player ? circle.bank : 0);
  const refillable = !state.party && !inPlay && balance < (you?.refill_below ?? 0);
  // Where players bank, a cover may be less than the table's minimum. In a party, so may a player's last chips.
  const { style, compulsory } = termsOf(state);
  const least = TRAITS[style].house_banked ? limitsOf(state).minimum : CHIP;
  const cannotStake = !compulsory && !inPlay && balance < least;
  const short = TRAITS[style].house_banked || state.table.format_traits.ends ? cannotStake : refillable;
  return { balance, stack: balance + inPlay, refillable, short };
}
