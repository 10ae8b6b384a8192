/** Whether a tournament has a result, and whether this browser may show it yet. @import {Placing} from "../generated/frames.js" @import {State} from "../client/types.js" */

import { now } from "../client/clock.js";
import { isLive } from "../client/store.js";
import { isBeforeFinal } from "../game/evening.js";
import { recall, remember } from "../lib/memory.js";

/** A page that opens later than this after the end shows the result at once. */
const LONGEST_CEREMONY_MS = 15_000;

/** After Play again, the last game's standings stay until new ones come. @param {State} state */
export const hasResult = ({ standings, table }) =>
  Boolean(standings?.final) && ["finished", "closed"].includes(table.status);

/** Whether the last hand has been played, though its result may still be on its way. @param {State} state */
export function isOver({ table, party, standings }) {
  if (table.status === "finished") return true;
  if (!table.format_traits.ends || table.status === "waiting") return false;
  return party
    ? party.stage === "over"
    : !table.format_traits.has_field && (standings?.played ?? 0) >= table.tournament_rounds;
}

/** Closed before its last hand. A hand that is being dealt plays out first, and may yet be the last. @param {State} state */
export function isAbandoned(state) {
  const { table, party } = state;
  const mayStillEnd =
    isLive(state) || (!isBeforeFinal(state) && party && party.played >= party.hands && party.stage !== "play_off");
  return table.format_traits.ends && table.status === "closed" && !mayStillEnd && !isOver(state) && !hasResult(state);
}

/** A party's places change with the deciding hand, a moment before it is declared over. @param {State} state */
function mayBeDecided(state) {
  const { party, round, call, table } = state;
  if (
    isBeforeFinal(state) ||
    !party ||
    !round?.result ||
    table.status === "closed" ||
    call?.code === "tournament_play_off"
  )
    return false;
  return table.ending === "finish" || party.played >= party.hands || (party.still_in <= 1 && !party.rebuys_open);
}

/** Remembered, so that a reload neither skips the ceremony nor repeats it. @param {State} state */
export const noteCeremonySeen = ({ table }) => remember(`ceremony:${table.slug}`, table.tournament_number);

/** @param {State} state */
const awaitsCeremony = ({ standings, table }) =>
  now() < (standings?.ended_at ?? Number.POSITIVE_INFINITY) + LONGEST_CEREMONY_MS &&
  recall(`ceremony:${table.slug}`, -1) !== table.tournament_number;

/** From the deciding hand until the winner is named. A page cannot tell whether a TV is on, so it always waits. @param {State} state */
export const hidesPlaces = (state) => (hasResult(state) ? awaitsCeremony(state) : isOver(state) || mayBeDecided(state));

/** The viewer's place in the result. A party's `place` stands in for a row beyond those given. @param {State} state @param {Placing[]} rows */
export function ownFinalPlace({ you, standings }, rows) {
  const [placed, of] = [rows.filter((row) => row.place), standings?.placed ?? 0];
  const own = placed.find(({ player }) => player === you?.player);
  if (own?.place) return { place: own.place, chips: own.chips, of };
  const told = you?.points ?? you?.place;
  return placed.length < of && told?.place ? { place: told.place, chips: you?.place?.chips ?? 0, of } : null;
}
