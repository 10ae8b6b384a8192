/**
 * Everyone whom the frames name, with what is known of each. @import {Frame, Round, Stakes, State} from "../types.js"
 *
 * @typedef {object} Guest
 * @property {number} player
 * @property {string} nickname
 * @property {number} colour
 * @property {Stakes} stakes
 * @property {number} [chips] not counting those on the felt
 * @property {number} [net] won or lost, once the round has a result
 * @property {boolean} ready
 * @property {boolean} latest one of the last to bet, in a crowd
 */

import { returned, shownCards } from "../rules.js";
import { isLive, sum } from "../store.js";

/** What a stake came back as. @param {Round} round with its result @param {string} spot @param {number} stake */
export const paidOn = (round, spot, stake) =>
  returned(spot, stake, shownCards(round, "player"), shownCards(round, "banker"), round.terms) ?? 0;

/** The `stakes` frame, unless it is left over from another round. @param {State} state @returns {Frame} */
export const betsOf = ({ stakes, round }) =>
  round && stakes.round === round.id && round.phase !== "cancelled" ? stakes : { totals: {}, bettors: [] };

/** @param {Round | null} round @param {Stakes} stakes */
export function netOf(round, stakes) {
  if (!round?.result || !sum(stakes)) return undefined;
  return Object.entries(stakes).reduce((all, [spot, stake]) => all + paidOn(round, spot, stake) - stake, 0);
}

/** @param {State} state @returns {Map<number, Guest>} */
export function companyOf(state) {
  const [{ round, present, circle, you }, { bettors, latest = [], ready = [] }] = [state, betsOf(state)];
  /** @type {Map<number, any>} */
  const known = new Map();
  const named = [
    ...(circle?.seats ?? []),
    ...present.people,
    ...latest,
    ...bettors,
    ...(round?.result?.bettors ?? []),
    you,
  ];
  for (const person of named) if (person) known.set(person.player, { ...known.get(person.player), ...person });
  for (const [player, { nickname, colour, stakes = {}, chips, balance, ready: pressed }] of known) {
    const inHand = chips === undefined ? undefined : Math.max(chips - (isLive(state) ? sum(stakes) : 0), 0);
    known.set(player, {
      player,
      nickname,
      colour,
      stakes,
      chips: balance ?? inHand,
      net: netOf(round, stakes),
      ready: round?.phase === "betting" && (pressed ?? ready.includes(player)),
      latest: latest.some((/** @type {Frame} */ bettor) => bettor.player === player),
    });
  }
  return known;
}
