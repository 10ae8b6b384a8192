/** Deals whole shoes quickly. The rules are asked once about every way a hand can go. @import {Terms} from "../client/types.js" */

import { CHIP } from "../game/money.js";
import { DECK, nextHand, returned, value, winnerOf } from "../game/rules.js";
import { CUT_CARD_FROM_END } from "../generated/game.js";

/** @typedef {{winner: string, player: number, banker: number}} Ending with what one chip on each hand comes back as */
/** @typedef {Ending | Way[]} Way a hand that is over, or where each value of its next card leads */

const OF_VALUE = Array.from({ length: 10 }, (_card, wanted) => DECK.find((card) => value(card) === wanted) ?? "");

/** @param {string[]} player @param {string[]} banker @param {Terms} terms @returns {Way} */
function wayOn(player, banker, terms) {
  const hand = nextHand(player, banker);
  if (hand === "player") return OF_VALUE.map((card) => wayOn([...player, card], banker, terms));
  if (hand === "banker") return OF_VALUE.map((card) => wayOn(player, [...banker, card], terms));
  const pays = (/** @type {string} */ spot) => returned(spot, CHIP, player, banker, terms);
  return { winner: winnerOf(player, banker), player: pays("player"), banker: pays("banker") };
}

/** Scrambles 32 bits, with MurmurHash3's constants. @param {number} bits */
function scrambled(bits) {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Returns a maker of dealers. The same seed always deals the same shoes, so that an address has one answer. @param {Terms} terms */
export function dealers(terms) {
  const opening = (/** @type {string} */ card) => [OF_VALUE[0], card];
  const byTotals = OF_VALUE.map((player) => OF_VALUE.map((banker) => wayOn(opening(player), opening(banker), terms)));

  return (/** @type {number} */ seed) => {
    const cards = Uint8Array.from(Array(terms.decks).fill(DECK).flat(), value);
    let [counter, left] = [scrambled(seed), 0];

    function draw() {
      counter = (counter + 0x9e3779b9) | 0;
      const at = Math.floor(((scrambled(counter) >>> 0) / 2 ** 32) * left--);
      const card = cards[at];
      cards[at] = cards[left];
      cards[left] = card;
      return card;
    }

    function hand() {
      let way = byTotals[(draw() + draw()) % 10][(draw() + draw()) % 10];
      while (Array.isArray(way)) way = way[draw()];
      return way;
    }

    /** From the burn to the hand after the cut card. */
    return function nextShoe() {
      left = cards.length;
      for (let burned = draw() || 10; burned > 0; burned--) draw();
      const hands = [];
      while (left > CUT_CARD_FROM_END) hands.push(hand());
      hands.push(hand());
      return hands;
    };
  };
}
