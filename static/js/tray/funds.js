/** What a player has to play with, and whether it is enough. @import {App} from "../app.js" @import {State} from "../types.js" */

import { TRAITS } from "../generated/game.js";
import { sum, termsOf } from "../store.js";

/** The limits of the next bet that can be placed. @param {State} state */
export const limitsOf = ({ round, table }) => (round?.phase === "betting" ? round.terms : table.terms);

/** @param {App} app @param {State} state */
export function fundsOf(app, state) {
  const [{ you, round, circle }, { stakes, balance }] = [state, app.expected];
  const unsettled = you?.last?.round !== round?.id;
  const inPlay = (unsettled ? sum(stakes) : 0) + (you && circle?.banker === you.player ? circle.bank : 0);
  const refillable = !inPlay && balance < (you?.refill_below ?? 0);
  // Where players bank, a cover may be less than the table's minimum.
  const short = TRAITS[termsOf(state).style].house_banked ? !inPlay && balance < limitsOf(state).minimum : refillable;
  return { balance, stack: balance + inPlay, refillable, short };
}
