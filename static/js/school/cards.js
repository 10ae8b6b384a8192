/** Makes up the cards for a question. @typedef {{player: string[], banker: string[]}} Hands */

import { DECK, isNatural, nextHand, playerDraws, total, value } from "../game/rules.js";

export const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @template T @param {T[]} list */
export const anyOf = (list) => list[Math.floor(Math.random() * list.length)];

/** @param {number} worth */
export const cardWorth = (worth) => anyOf(DECK.filter((card) => value(card) === worth));

/** @param {number} sum */
export function twoCards(sum) {
  const first = anyOf(DECK);
  return [first, cardWorth((sum - value(first) + 10) % 10)];
}

/** The cards at the moment when one cell of the drawing table applies. @param {number} bankerTotal @param {number | null} third @returns {Hands} */
export function handsAt(bankerTotal, third) {
  const fitting = DIGITS.map(twoCards).filter(
    (cards) => !isNatural(cards) && playerDraws(total(cards)) === (third !== null),
  );
  return { player: [...anyOf(fitting), ...(third === null ? [] : [cardWorth(third)])], banker: twoCards(bankerTotal) };
}

/** Deals the rest of a coup. @param {Hands} start @returns {Hands} */
export function playedOut(start) {
  const hands = { player: [...start.player], banker: [...start.banker] };
  for (let hand = nextHand(hands.player, hands.banker); hand; hand = nextHand(hands.player, hands.banker)) {
    hands[hand].push(anyOf(DECK));
  }
  return hands;
}

/** A whole coup that passes a test. The rarest that a drill asks for is about one coup in 400. @param {(hands: Hands) => boolean} fits */
export function coupWhere(fits) {
  for (;;) {
    const hands = playedOut({ player: [], banker: [] });
    if (fits(hands)) return hands;
  }
}
