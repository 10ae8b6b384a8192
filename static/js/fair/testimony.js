/** Holds a round's record against what this browser saw for itself. @import {Frame, Settlement, Shown, Stakes, Terms} from "../client/types.js" */

import { sum } from "../client/store.js";
import { returned, shownCards, total } from "../game/rules.js";
import { automaticFlaws } from "./automatic.js";
import { checkRecord, inOrderDrawn, same } from "./proof.js";

/**
 * @typedef {object} Testimony
 * @property {number} round
 * @property {string} commitment
 * @property {string} shoe
 * @property {number} number
 * @property {number[]} remaining
 * @property {Terms} terms
 * @property {string[] | null} pledges the list as it was first seen
 * @property {Shown[]} cards every face that was ever shown, or peeked at
 * @property {Stakes | null} stakes as they stood at the lock; null if that was not seen
 * @property {Frame[]} [unanswered] this page's commands that could still have changed them
 * @property {number | null} player whose stakes they are
 * @property {import("./automatic.js").Position} [position] in a party tournament
 * @property {Frame | null} result
 * @property {string[]} flaws found while the round was still going on
 *
 * @typedef {object} OwnSeed
 * @property {number} round
 * @property {string} commitment
 * @property {string} pledge
 * @property {string} seed
 * @property {boolean} accepted the pledge was acknowledged
 * @property {boolean} revealed the seed was sent
 * @property {boolean} [prompt] it was sent at once, on a link that was answering quickly
 * @property {boolean} [received] the seed was acknowledged
 */

/** The spots whose stakes went up, and those whose stakes went down. @param {Stakes} before @param {Stakes} after */
export function differences(before, after) {
  const above = (/** @type {Stakes} */ a, /** @type {Stakes} */ b) =>
    Object.keys(a).filter((spot) => a[spot] > (b[spot] ?? 0));
  return { raised: above(after, before), lowered: above(before, after) };
}

/** Those seen at the lock, unless this page's own unanswered commands explain the ones that were settled. @param {Testimony} seen @param {Stakes} settled */
function finalStakes({ stakes, unanswered = [] }, settled) {
  if (!stakes) return settled;
  const { raised, lowered } = differences(stakes, settled);
  const wasBet = (/** @type {string} */ spot) => unanswered.some((command) => command.stakes?.[spot]);
  const tookBack = unanswered.some(({ type }) => type !== "bet");
  return raised.every(wasBet) && (tookBack || !lowered.length) ? settled : stakes;
}

/** A full room could not all fetch the record, so `result` brings the seeds and the rest has been seen. @param {Testimony} seen @param {Frame} proof */
export function recordFrom(seen, proof) {
  const [player, banker] = [shownCards(seen, "player"), shownCards(seen, "banker")];
  const pledges = (seen.pledges ?? []).map((pledge, index) => ({ pledge, seed: proof.seeds?.[index] ?? null }));
  const { style, decks } = seen.terms;
  const cards = inOrderDrawn(player, banker);
  return {
    ...seen,
    format: 1,
    style,
    decks,
    house_seed: proof.house_seed,
    pledges,
    cards,
    player,
    banker,
    winner: seen.result?.winner,
  };
}

/**
 * @param {Testimony} seen @param {Frame} record @param {OwnSeed[]} own @param {Settlement | null | undefined} paid
 *   undefined when this browser cannot know what was paid
 * @returns {string[]}
 */
export function crossExamine(seen, record, own, paid) {
  const flaws = checkRecord(record);
  if (flaws.includes("format")) return flaws;
  /** @type {import("./scheme.js").Pledge[]} */
  const pledges = record.pledges;
  const listed = pledges.map(({ pledge }) => pledge);
  if (["commitment", "shoe", "number"].some((name) => record[name] !== /** @type {Frame} */ (seen)[name]))
    flaws.push("commitment");
  if (!same(record.remaining, seen.remaining) || record.decks !== seen.terms.decks) flaws.push("remaining");
  if (record.style !== seen.terms.style) flaws.push("hands");
  if (!record.winner) return seen.pledges ? [...flaws, "cancelled_late"] : flaws;
  if (seen.pledges && !same(listed, seen.pledges)) flaws.push("pledges");
  if (seen.cards.some(({ hand, index, card }) => record[hand][index] !== card)) flaws.push("cards");
  const announced = seen.result && [seen.result.winner, seen.result.player_total, seen.result.banker_total];
  if (announced && !same(announced, [record.winner, total(record.player), total(record.banker)])) flaws.push("winner");
  for (const { pledge, seed, accepted, received } of own) {
    if (accepted && !listed.includes(pledge)) flaws.push("own_pledge");
    else if (listed.includes(pledge) && !pledges.some((entry) => entry.seed === seed))
      flaws.push(received ? "accepted_seed" : "own_seed");
  }
  flaws.push(...automaticFlaws(seen.position, seen.terms, record));
  const stakes = finalStakes(seen, paid?.stakes ?? {});
  if (paid !== undefined && sum(stakes) && !flaws.includes("hands") && !flaws.includes("cards")) {
    const due = Object.entries(stakes).map(
      ([spot, stake]) => returned(spot, stake, record.player, record.banker, seen.terms) ?? 0,
    );
    const moved = Object.entries(stakes).some(([spot, stake]) => paid?.stakes[spot] !== stake);
    if (moved || paid?.staked !== sum(stakes) || paid.returned !== due.reduce((a, b) => a + b)) flaws.push("payout");
  }
  return flaws;
}
