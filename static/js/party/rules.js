/** What a party tournament lets a player stake. @import {Frame, Stakes, State, Terms, You} from "../client/types.js" */

import { sum } from "../client/store.js";

export const HANDS = /** @type {const} */ (["player", "banker"]);
export const MISSES_TO_FORFEIT = 3;

/** @param {string} spot */
export const isHand = (spot) => spot === "player" || spot === "banker";

/** @param {You} you */
export const isStillIn = ({ place }) => Boolean(place && !place.out);

/** @param {Terms} terms @param {number} stack all of a player's chips, with those on the felt */
export const leastStake = ({ minimum }, stack) => Math.min(minimum, stack);

/**
 * The nearest bet that the rules allow: a hand is raised to the minimum, and other spots stop at their maximum.
 * @param {Stakes} wanted @param {{stakes: Stakes, balance: number}} placed @param {Terms} terms @returns {Stakes}
 */
export function fitted(wanted, { stakes, balance }, terms) {
  const stack = balance + sum(stakes);
  const hand = HANDS.find((name) => wanted[name]);
  if (hand && stack <= terms.minimum) return { [hand]: balance };
  const amounts = Object.entries(wanted).map(([spot, amount]) => {
    const there = stakes[spot] ?? 0;
    return [
      spot,
      isHand(spot) ? Math.max(amount, terms.minimum - there) : Math.min(amount, terms.side_maximum - there),
    ];
  });
  const fitting = amounts.filter(([, amount]) => amount);
  return fitting.length ? Object.fromEntries(fitting) : wanted;
}

/** The refusal that the table would give for a bet's choice of spots. @param {Stakes} wanted @param {{stakes: Stakes, balance: number}} placed @param {Terms} terms @returns {Frame | null} */
export function misplaced(wanted, { stakes, balance }, terms) {
  const backed = HANDS.filter((hand) => hand in wanted || stakes[hand]);
  if (backed.length > 1) return { code: "one_hand_only" };
  return backed.length ? null : { code: "hand_first", limit: leastStake(terms, balance + sum(stakes)) };
}

/** Or can enter an evening's heat by betting. @param {State} state */
export const mayBet = ({ you, evening }) =>
  Boolean(you && (isStillIn(you) || (evening?.late_stack && you.playing && !you.place)));
