/**
 * A party tournament stakes for a player who did not bet. This holds that stake to the rules.
 * @import {Frame, Round, Stakes, State} from "../client/types.js"
 *
 * @typedef {object} Position what this browser knew of its own player during one hand
 * @property {number} player
 * @property {number} chips before the hand
 * @property {number} missed hands in a row before it
 * @property {number | null} held the balance's version with the latest word of a bet of their own, until it is taken back
 * @property {{stakes: Stakes, version: number} | null} imposed the automatic stake, as it was first heard of
 */

import { isLive, sum } from "../client/store.js";
import { CHIP } from "../game/money.js";
import { isStillIn, leastStake, MISSES_TO_FORFEIT } from "../party/rules.js";

/** The twin of `_check_automatic` in table/rules/proof.py. @param {Frame} record */
export function automaticStakesAreAllowed({ terms, automatic = [] }) {
  const most = terms?.compulsory === true && Number.isInteger(terms.minimum) ? terms.minimum : 0;
  const isAllowed = (/** @type {Frame} */ { stakes }) =>
    ["banker", "forfeit"].includes(Object.keys(stakes).join()) &&
    sum(stakes) > 0 &&
    sum(stakes) <= most &&
    !(sum(stakes) % CHIP);
  const players = new Set(automatic.map((/** @type {Frame} */ { player }) => player));
  return players.size === automatic.length && automatic.every(isAllowed);
}

/**
 * @param {Position | undefined} before @param {State} state
 * @returns {Position | undefined}
 */
export function notePosition(before, state) {
  const { you, round } = state;
  if (!round?.terms.compulsory || !you?.place || before?.imposed) return before;
  if (before && before.player !== you.player) return before;
  if (!before && !(isLive(state) && isStillIn(you))) return undefined;
  const { chips, missed } = you.place;
  const known = before ?? { player: you.player, chips, missed, held: null, imposed: null };
  if (you.automatic) return { ...known, imposed: { stakes: you.stakes, version: you.stakes_version } };
  return round.phase === "betting" ? { ...known, held: sum(you.stakes) ? you.stakes_version : null } : known;
}

/** @param {Position | undefined} own @param {Round["terms"]} terms @param {Frame} record @returns {string[]} */
export function automaticFlaws(own, terms, record) {
  if (!own) return [];
  const recorded = record.automatic?.find((/** @type {Frame} */ { player }) => player === own.player)?.stakes;
  const isDue = (/** @type {Stakes} */ stakes) =>
    Object.keys(stakes).length === 1 &&
    (stakes.banker ?? (own.missed + 1 >= MISSES_TO_FORFEIT && stakes.forfeit)) === leastStake(terms, own.chips);
  const flaws = [own.imposed?.stakes, recorded].every((stakes) => !stakes || isDue(stakes)) ? [] : ["automatic"];
  if (own.held === null || !(own.imposed || recorded)) return flaws;
  // Taking a bet back, on this device or another, moves chips, and every move raises the version.
  const noRoomToTakeBack = own.imposed !== null && own.imposed.version <= own.held + 1;
  return [...flaws, noRoomToTakeBack ? "replaced_bet" : "bet_taken_back"];
}
