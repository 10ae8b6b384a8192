/** The drawing rules and the paytable, kept apart from the server's so that the browser's checks are its own. @import {Hand, Round, Terms} from "../client/types.js" */

import { FIRST_ODDS } from "../generated/game.js";

export const DECK = [..."cdhs"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/** @param {string} card */
export const value = (card) => (card[0] === "A" ? 1 : Number(card[0]) || 0);

/** @param {string[]} cards */
export const total = (cards) => cards.reduce((all, card) => all + value(card), 0) % 10;

/** @param {string[]} cards */
export const isNatural = (cards) => total(cards.slice(0, 2)) >= 8;

/** @param {string[]} cards @returns {number | null} */
export const thirdValue = (cards) => (cards.length > 2 ? value(cards[2]) : null);

/** @param {number} playerTotal */
export const playerDraws = (playerTotal) => playerTotal <= 5;

/** @param {number} bankerTotal @param {number | null} third */
export function bankerDraws(bankerTotal, third) {
  if (third === null) return bankerTotal <= 5;
  if (bankerTotal <= 3) return bankerTotal < 3 || third !== 8;
  return bankerTotal <= 6 && third >= 2 * bankerTotal - 6 && third <= 7;
}

/** The hand that gets the next card under the fixed rules, or null when the coup is over. @param {string[]} player @param {string[]} banker @returns {Hand | null} */
export function nextHand(player, banker) {
  if (banker.length < 2) return player.length === banker.length ? "player" : "banker";
  if (banker.length === 3 || isNatural(player) || isNatural(banker)) return null;
  if (player.length === 2 && playerDraws(total(player))) return "player";
  return bankerDraws(total(banker), thirdValue(player)) ? "banker" : null;
}

/** @param {string[]} player @param {string[]} banker */
export function winnerOf(player, banker) {
  const lead = total(player) - total(banker);
  return lead > 0 ? "player" : lead < 0 ? "banker" : "tie";
}

/** The faces shown of one hand, in their places. @param {Pick<Round, "cards">} round @param {Hand} hand */
export const shownCards = ({ cards }, hand) =>
  cards
    .filter((shown) => shown.hand === hand)
    .sort((a, b) => a.index - b.index)
    .map(({ card }) => card);

const PUSH = "push";

/**
 * Which of a side bet's odds apply: their place in its list, a push, or false for a loss.
 * @param {string[]} player @param {string[]} banker @returns {Record<string, number | false | typeof PUSH>}
 */
function sideBetTiers(player, banker) {
  const winner = winnerOf(player, banker);
  /** @param {string[]} hand */
  const pair = (hand) => hand[0][0] === hand[1][0];
  /** @param {string[]} hand @param {string[]} other */
  const bonus = (hand, other) => {
    const margin = total(hand) - total(other);
    if (isNatural(hand) && margin >= 0) return margin ? 0 : PUSH;
    return margin >= 4 && margin - 3;
  };
  const perfect = Number(player[0] === player[1]) + Number(banker[0] === banker[1]);
  return {
    player_pair: pair(player) && 0,
    banker_pair: pair(banker) && 0,
    either_pair: (pair(player) || pair(banker)) && 0,
    perfect_pair: perfect > 0 && perfect - 1,
    big: player.length + banker.length > 4 && 0,
    small: player.length + banker.length === 4 && 0,
    player_bonus: bonus(player, banker),
    banker_bonus: bonus(banker, player),
    lucky_6: winner === "banker" && total(banker) === 6 && banker.length - 2,
    dragon_7: winner === "banker" && total(banker) === 7 && banker.length === 3 && 0,
    panda_8: winner === "player" && total(player) === 8 && player.length === 3 && 0,
  };
}

/**
 * What a stake comes back as, itself included.
 * @param {string} spot @param {number} stake @param {string[]} player @param {string[]} banker @param {Terms} terms
 */
export function returned(spot, stake, player, banker, terms) {
  const exact = spot === "forfeit" ? 0 : byThePaytable(spot, stake, player, banker, terms);
  return terms.whole_chips ? exact - (exact % 100) : exact;
}

/** @param {string} spot @param {number} stake @param {string[]} player @param {string[]} banker @param {Terms} terms */
function byThePaytable(spot, stake, player, banker, terms) {
  const [winner, tiers] = [winnerOf(player, banker), sideBetTiers(player, banker)];
  /** @param {number} odds in hundredths to 1 */
  const pays = (odds) => stake + Math.round((stake * odds) / 100);
  const tier = tiers[spot];
  if (tier === false) return 0;
  if (tier === PUSH) return stake;
  if (tier !== undefined) return pays((terms.odds?.[spot] ?? FIRST_ODDS[spot])[tier]);
  if (spot === "tie") return winner === "tie" ? pays(100 * terms.tie_pays) : 0;
  if (winner === "tie") return stake;
  if (winner === "player") return spot === "player" || spot === "cover" ? 2 * stake : 0;
  if (spot === "bank") return 2 * stake - Math.floor(stake / 20);
  if (spot !== "banker") return 0;
  if (terms.commission === "no_commission") return pays(tiers.lucky_6 === false ? 100 : 50);
  if (terms.commission === "ez") return pays(tiers.dragon_7 === false ? 100 : 0);
  return pays(95);
}
