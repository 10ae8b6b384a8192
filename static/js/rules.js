/** The drawing rules and the paytable, kept apart from the server's so that the browser's checks are its own. @import {Hand, Round, Terms} from "./types.js" */

export const DECK = [..."cdhs"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/** @param {string} card */
export const value = (card) => (card[0] === "A" ? 1 : Number(card[0]) || 0);

/** @param {string[]} cards */
export const total = (cards) => cards.reduce((all, card) => all + value(card), 0) % 10;

/** @param {string[]} cards */
export const isNatural = (cards) => total(cards.slice(0, 2)) >= 8;

/** @param {string[]} cards @returns {number | null} */
export const thirdValue = (cards) => (cards.length > 2 ? value(cards[2]) : null);

/** @param {number} bankerTotal @param {number | null} third */
export function bankerDraws(bankerTotal, third) {
  if (third === null) return bankerTotal <= 5;
  if (bankerTotal <= 3) return bankerTotal < 3 || third !== 8;
  return bankerTotal <= 6 && third >= 2 * bankerTotal - 6 && third <= 7;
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

/**
 * What a stake comes back as, itself included.
 * @param {string} spot @param {number} stake @param {string[]} player @param {string[]} banker @param {Terms} terms
 */
export function returned(spot, stake, player, banker, terms) {
  const winner = winnerOf(player, banker);
  /** @param {boolean} wins @param {number} odds */
  const pays = (wins, odds) => (wins ? stake + Math.round(stake * odds) : 0);
  /** @param {string[]} hand */
  const pair = (hand) => hand[0][0] === hand[1][0];
  /** @param {string[]} hand @param {string[]} other */
  const bonus = (hand, other) => {
    const margin = total(hand) - total(other);
    if (isNatural(hand) && margin >= 0) return margin ? 2 * stake : stake;
    return pays(margin >= 4, [1, 2, 4, 6, 10, 30][margin - 4]);
  };
  const bankerWinsOn = winner === "banker" ? total(banker) : null;
  const dragon = bankerWinsOn === 7 && banker.length === 3;
  const perfect = Number(player[0] === player[1]) + Number(banker[0] === banker[1]);
  const bankerOdds = { no_commission: bankerWinsOn === 6 ? 0.5 : 1, ez: dragon ? 0 : 1 }[terms.commission] ?? 0.95;
  if (winner === "tie" && ["player", "banker", "cover", "bank"].includes(spot)) return stake;
  return {
    player: pays(winner === "player", 1),
    banker: pays(winner === "banker", bankerOdds),
    tie: pays(winner === "tie", terms.tie_pays),
    player_pair: pays(pair(player), 11),
    banker_pair: pays(pair(banker), 11),
    either_pair: pays(pair(player) || pair(banker), 5),
    perfect_pair: pays(perfect > 0, perfect === 2 ? 200 : 25),
    big: pays(player.length + banker.length > 4, 0.54),
    small: pays(player.length + banker.length === 4, 1.5),
    player_bonus: bonus(player, banker),
    banker_bonus: bonus(banker, player),
    lucky_6: pays(bankerWinsOn === 6, banker.length === 2 ? 12 : 20),
    dragon_7: pays(dragon, 40),
    panda_8: pays(winner === "player" && total(player) === 8 && player.length === 3, 25),
    cover: pays(winner === "player", 1),
    bank: winner === "banker" ? 2 * stake - Math.floor(stake / 20) : 0,
  }[spot];
}
