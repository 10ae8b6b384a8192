/**
 * Which stacks stand on a spot. @import {Guest} from "../../game/people.js" @import {Frame, State} from "../../client/types.js"
 *
 * @typedef {object} Wager
 * @property {number} amount
 * @property {Guest} [owner]
 * @property {number} [count] of the people whose chips are in a merged pile
 */

import { betsOf } from "../../game/people.js";

const MOST_NAMED = 20;

/** The stakes on a spot by person, and the total. A circle's bank and covers are its own record. @param {State} state @param {Map<number, Guest>} people @param {string} spot */
export function stakesOn(state, people, spot) {
  const { circle, round } = state;
  if (circle && !round?.result) {
    /** @type {Frame[]} */
    const held = spot === "bank" ? [{ player: circle.banker, amount: circle.bank }] : circle.covers;
    const named = held
      .filter(({ amount }) => amount)
      .map(({ player, amount }) => ({ owner: people.get(player), amount }));
    return { named, amount: named.reduce((all, { amount }) => all + amount, 0), bettors: named.length };
  }
  const named = [...people.values()]
    .filter(({ stakes }) => stakes[spot])
    .map((owner) => ({ owner, amount: owner.stakes[spot] }));
  const { totals, bettors } = betsOf(state);
  // Until there is a crowd the names are the whole story, and the viewer's own is newer than the totals.
  const crowd = bettors.length >= MOST_NAMED ? totals[spot] : undefined;
  return {
    named,
    amount: Math.max(
      crowd?.amount ?? 0,
      named.reduce((all, { amount }) => all + amount, 0),
    ),
    bettors: Math.max(crowd?.bettors ?? 0, named.length),
  };
}

/**
 * Gives each place a stack or none. A stack keeps its place, and those with no place merge into a pile in the last.
 * @param {(Wager | null)[]} before @param {Wager[]} named the most deserving first @param {{amount: number, bettors: number}} total
 * @returns {(Wager | null)[]}
 */
export function arrange(before, named, total) {
  const merges = total.bettors > Math.min(before.length, named.length);
  const shown = named.slice(0, before.length - Number(merges));
  /** @type {(Wager | null)[]} */
  const places = before.map((old) => shown.find(({ owner }) => owner && owner.player === old?.owner?.player) ?? null);
  if (merges) {
    const amount = shown.reduce((rest, wager) => rest - wager.amount, total.amount);
    places[places.length - 1] = { amount, count: total.bettors - shown.length };
  }
  for (const wager of shown) if (!places.includes(wager)) places[places.indexOf(null)] = wager;
  return places;
}
