/** Who is at each place on the rail. @import {Guest} from "./company.js" @import {Sitter} from "./seating.js" @import {Frame, State} from "../types.js" */

import { isSealed, sum } from "../store.js";
import { companyOf, netOf } from "./company.js";
import { reseat } from "./seating.js";
import { plan, traitsOf } from "./stage.js";

/** By the plan's places: a person, an empty seat, or (undefined) no seat at all. @type {(Guest | null | undefined)[]} */
export let rail = [];
/** @type {(Sitter | null)[]} */
let sitters = [];
let [rounds, roundId] = [0, 0];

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
  const [{ circle, you, round, present }, company] = [state, companyOf(state)];
  if (circle) {
    rail = plan.seats.map(() => undefined);
    for (const [at, seat] of circle.seats.entries()) rail[placeOfSeat(state, at)] = seat && company.get(seat.player);
    return;
  }
  if (round && round.id !== roundId) [rounds, roundId] = [rounds + 1, round.id];
  const { seated } = traitsOf(state); // with no circle, it is a replay or nobody has sat down yet
  const mine = you && !seated ? [company.get(you.player)] : [];
  const others = [...company.values()].filter((guest) => guest !== mine[0] && (!seated || sum(guest.stakes)));
  const before = plan.seats.slice(mine.length).map((_, place) => sitters[place] ?? null);
  const isEveryone = present.people.length >= present.players;
  sitters = reseat(before, others, { round: rounds, isEveryone, now: performance.now() });
  rail = [
    ...mine,
    ...sitters.map(
      (sitter) =>
        sitter && {
          ...sitter.guest,
          sealed: sitter.guest.sealed && isSealed(state),
          net: netOf(round, sitter.guest.stakes),
        },
    ),
  ];
}

/** Where someone's chips and words come from: their seat, or else the crowd's button. @param {number} [player] */
export const homeOf = (player) =>
  plan.seats[rail.findIndex((guest) => guest && guest.player === player)] ?? plan.everyone;
