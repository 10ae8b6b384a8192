/** How much hangs on the next card, and how much a hand meant. Both come from what everyone has been shown. @import {State} from "../client/types.js" */

import { CHIP } from "./money.js";
import { DECK, nextHand, shownCards, total, winnerOf } from "./rules.js";

const CLOSE = 2; // points
/** Shares of the stack from which a hand is notable, and great. */
const WEIGHTS = [0.15, 0.5];

/** The hand whose next card will be the last and can give it either way, with the totals close. @param {State} state */
export function decidingHand({ round, circle }) {
  if (round?.phase !== "dealing") return null;
  const [player, banker] = [shownCards(round, "player"), shownCards(round, "banker")];
  // Where the players choose, the end is certain only once the last card lies on the table.
  const lastDown = circle?.stage === "showdown" && round.face_down.length === 1 ? round.face_down[0].hand : null;
  const hand = round.terms.style === "chemin" ? lastDown : nextHand(player, banker);
  if (!hand || player.length + banker.length < 3 || Math.abs(total(player) - total(banker)) > CLOSE) return null;
  const ways = DECK.slice(0, 10).map((card) =>
    hand === "player" ? [[...player, card], banker] : [player, [...banker, card]],
  );
  if (!lastDown && ways.some(([one, other]) => nextHand(one, other))) return null;
  const winners = ways.map(([one, other]) => winnerOf(one, other));
  return winners.includes("player") && winners.includes("banker") ? hand : null;
}

/** @typedef {ReturnType<typeof fortuneOf>} Fortune */

/** `weight` runs from 0 to 2. @param {{staked: number, returned: number}} bet @param {number} after the stack that it left */
export function fortuneOf({ staked, returned }, after) {
  const net = returned - staked;
  const share = Math.abs(net) / (after - net);
  return { net, share, weight: WEIGHTS.filter((least) => share >= least).length, isRuin: net < 0 && after < CHIP };
}
