/**
 * Everyone whom the frames name, with what is known of each. @import {Frame, Round, Stakes, State} from "../client/types.js" @import {Team} from "../generated/frames.js"
 *
 * @typedef {object} Guest
 * @property {number} player
 * @property {string} nickname
 * @property {number} colour
 * @property {boolean} computer
 * @property {Team} [badge]
 * @property {Stakes} stakes
 * @property {boolean} sealed they have bet, and what is still secret
 * @property {boolean} automatic they did not bet, so the stake was made for them
 * @property {number} [chips] not counting those on the felt; none for someone who sits out
 * @property {number} [net] won or lost, once the round has a result
 * @property {boolean} ready
 * @property {boolean} latest one of the last to bet, in a crowd
 */

import { isLive, isSealed, sum } from "../client/store.js";
import { CHIP } from "./money.js";
import { returned, shownCards } from "./rules.js";
import { teamOf } from "./teams.js";

/** What a stake came back as. @param {Round} round with its result @param {string} spot @param {number} stake */
export const paidOn = (round, spot, stake) =>
  returned(spot, stake, shownCards(round, "player"), shownCards(round, "banker"), round.terms) ?? 0;

/** The `stakes` frame, unless it is left over from another round or from before the bets were turned up. @param {State} state @returns {Frame} */
export function betsOf({ stakes, round }) {
  const current = round && stakes.round === round.id && round.phase !== "cancelled";
  if (round?.open_bets && (!current || stakes.sealed)) return round.open_bets;
  return current ? stakes : { totals: {}, bettors: [] };
}

/** The viewer's chips that are not at stake just now, with any bank that they hold. @param {State} state */
export function chipsInHand(state) {
  const { you, circle } = state;
  const bank = circle && circle.banker === you?.player ? circle.bank - (isLive(state) ? (you.stakes.bank ?? 0) : 0) : 0;
  return (you?.balance ?? 0) + bank;
}

/** Less than a chip cannot be bet. @param {Frame} bettor */
export const isAllIn = ({ stakes, chips }) => sum(stakes) > 0 && chips - sum(stakes) < CHIP;

/** The largest bets of a locked round, each with the stack that it came from. @param {State} state @returns {Frame[]} */
export const lockedBets = (state) => (state.round?.open_bets ?? betsOf(state)).bettors;

/** @param {Round | null} round @param {Stakes} stakes */
export function netOf(round, stakes) {
  if (!round?.result || !sum(stakes)) return undefined;
  return Object.entries(stakes).reduce((all, [spot, stake]) => all + paidOn(round, spot, stake) - stake, 0);
}

/** @param {State} state @returns {Map<number, Guest>} */
export function peopleOf(state) {
  const [{ round, present, circle, you }, { bettors, latest = [], ready = [] }] = [state, betsOf(state)];
  /** @type {Map<number, any>} */
  const known = new Map();
  const named = [
    ...(circle?.seats ?? []),
    ...present.people,
    ...(round?.open_bets?.bettors.map(({ chips: _before, ...bet }) => bet) ?? []),
    ...latest,
    ...bettors,
    ...(round?.result?.bettors ?? []),
    you,
  ];
  for (const person of named) if (person) known.set(person.player, { ...known.get(person.player), ...person });
  const haveBet = new Set(isSealed(state) ? [...latest, ...bettors].map(({ player }) => player) : []);
  haveBet.delete(you?.player);
  for (const [player, person] of known) {
    const { nickname, colour, computer = false, automatic = false, chips, balance, ready: pressed } = person;
    const stakes = haveBet.has(player) ? {} : (person.stakes ?? {});
    const inHand = chips === undefined ? undefined : Math.max(chips - (isLive(state) ? sum(stakes) : 0), 0);
    known.set(player, {
      player,
      nickname,
      colour,
      computer,
      badge: teamOf(state, person),
      stakes,
      sealed: haveBet.has(player),
      automatic,
      chips: person.sits_out || present.sitting_out?.includes(player) ? undefined : (balance ?? inHand),
      net: netOf(round, stakes),
      ready: round?.phase === "betting" && (pressed ?? ready.includes(player)),
      latest: latest.some((/** @type {Frame} */ bettor) => bettor.player === player),
    });
  }
  return known;
}
