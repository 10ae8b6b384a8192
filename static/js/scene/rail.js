/** Who is at each place on the rail. @import {Guest} from "../game/people.js" @import {Sitter} from "./seating.js" @import {Frame, State} from "../client/types.js" */

import { isSealed, sum } from "../client/store.js";
import { betsOf, netOf, peopleOf } from "../game/people.js";
import { styleTraitsOf } from "../game/traits.js";
import { reseat } from "./seating.js";
import { plan } from "./stage.js";

/** By the plan's places: a person, an empty seat, or (undefined) no seat at all. @type {(Guest | null | undefined)[]} */
export let rail = [];
/** @type {(Sitter | null)[]} */
let sitters = [];
let [rounds, roundId] = [0, 0];
/** @type {Set<number>} */
const haveBet = new Set();

/** In a crowd the frames name a sealed bet only while it is among the latest, so it is remembered. @param {State} state @param {Map<number, Guest>} people */
function noteSealedBets(state, people) {
  const { sealed, bettors, latest = [] } = betsOf(state);
  if (!isSealed(state) || !sealed || sealed.placed <= bettors.length + latest.length) haveBet.clear();
  for (const { player } of sealed?.awaited ?? []) haveBet.delete(player);
  for (const guest of people.values()) if (guest.sealed) haveBet.add(guest.player);
}

/** Which of the plan's places a fixed seat has. They run to the viewer's right, as the shoe does. @param {State} state @param {number} seat */
export function placeOfSeat({ circle, you }, seat) {
  /** @type {(Frame | null)[]} */
  const seats = circle?.seats ?? [];
  const mine = seats.findIndex((sitter) => sitter && sitter.player === you?.player);
  const toRight = (seat - Math.max(mine, 0) + seats.length) % seats.length;
  return toRight <= seats.length / 2 ? Math.max(2 * toRight - 1, 0) : 2 * (seats.length - toRight);
}

/** @param {State} state */
export function updateRail(state) {
  const [{ circle, you, round, present }, people] = [state, peopleOf(state)];
  if (circle) {
    rail = plan.seats.map(() => undefined);
    for (const [at, seat] of circle.seats.entries()) rail[placeOfSeat(state, at)] = seat && people.get(seat.player);
    return;
  }
  if (round && round.id !== roundId) [rounds, roundId] = [rounds + 1, round.id];
  const { seated } = styleTraitsOf(state); // with no circle, it is a replay or nobody has sat down yet
  const mine = you && !seated ? [people.get(you.player)] : [];
  const others = [...people.values()].filter((guest) => guest !== mine[0] && (!seated || sum(guest.stakes)));
  const before = plan.seats.slice(mine.length).map((_, place) => sitters[place] ?? null);
  const isEveryone = present.people.length >= present.players;
  sitters = reseat(before, others, { round: rounds, isEveryone, now: performance.now() });
  noteSealedBets(state, people);
  const asSeen = (/** @type {Guest} */ guest) => ({
    ...guest,
    sealed: haveBet.has(guest.player),
    net: netOf(round, guest.stakes),
  });
  rail = [...mine, ...sitters.map((sitter) => sitter && asSeen(sitter.guest))];
}

/** Where someone's chips and words come from: their seat, or else the crowd's button. @param {number} [player] */
export const homeOf = (player) =>
  plan.seats[rail.findIndex((guest) => guest && guest.player === player)] ?? plan.everyone;
