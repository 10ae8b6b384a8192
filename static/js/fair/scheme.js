/** How seeds become cards. docs/guide/fairness.md describes the scheme. */

import { DECK } from "../game/rules.js";
import { sha256 } from "./sha256.js";

/** @typedef {{pledge: string, seed: string | null}} Pledge */

/** @param {(string | number)[]} parts */
const digest = (...parts) => sha256(["baccarat-v1", ...parts].join(":"));

/** @param {string} shoe @param {number} number @param {string} houseSeed */
export const commitmentOf = (shoe, number, houseSeed) => digest("house", shoe, number, houseSeed);

/** @param {string} commitment @param {string} seed */
export const pledgeOf = (commitment, seed) => digest("pledge", commitment, seed);

/** @param {string} commitment @param {string} houseSeed @param {Pledge[]} pledges */
export const keyOf = (commitment, houseSeed, pledges) =>
  digest("key", commitment, houseSeed, ...pledges.flatMap(({ pledge, seed }) => [pledge, seed ?? "-"]));

/** @param {string} key @param {number[]} remaining @param {number} count */
export function draw(key, remaining, count) {
  const undealt = DECK.flatMap((card, position) => Array(remaining[position]).fill(card));
  /** @type {string[]} */
  const drawn = [];
  for (let attempt = 0; drawn.length < count && undealt.length; attempt++) {
    const number = Number.parseInt(digest("draw", key, attempt).slice(0, 8), 16);
    if (number < 2 ** 32 - (2 ** 32 % undealt.length)) drawn.push(...undealt.splice(number % undealt.length, 1));
  }
  return drawn;
}

/** @param {number[]} remaining @param {string[]} cards */
export const without = (remaining, cards) =>
  remaining.map((copies, position) => copies - cards.filter((card) => card === DECK[position]).length);
