/** What an evening's stage means for a screen. @import {Evening} from "../generated/frames.js" @import {State} from "../client/types.js" */

import { now } from "../client/clock.js";
import { _ } from "../lib/i18n.js";
import { timeOfDay } from "../lib/times.js";
import { listed } from "./words.js";

/** In a heat, or in the break after it: the party in the state is not the one that decides the winner. @param {State} state */
export const isBeforeFinal = ({ evening }) => evening?.stage === "heat" || evening?.stage === "break";

/** @param {State} state */
export const isInBreak = ({ evening, table }) => evening?.stage === "break" && table.status !== "closed";

/** @param {Evening} evening */
export const isFinalNext = ({ heat, heats }) => heat >= heats;

/** "0:18". It stands still in a pause. @param {Evening} evening */
export function breakLeft({ break_ends_at, stopped_at }) {
  const seconds = Math.max(Math.ceil((break_ends_at - (stopped_at ?? now())) / 1000), 0);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** By this device's own clock and zone, which is how its room tells the time. @param {State} state */
export function finalTime({ evening, table }) {
  if (!evening || evening.stopped_at) return "";
  if (table.ending === "final" && evening.stage === "heat") return _("Final after this heat");
  if (evening.stage === "break" && isFinalNext(evening)) return _("The final is next");
  return _("Final at about {time}", { time: timeOfDay(Date.now() + evening.final_at - now()) });
}

/** @param {State} state */
export function heatHeadline({ evening, standings }) {
  const winners = standings?.heat_winners ?? [];
  const values = { names: listed(winners, 2), heat: evening?.heat };
  if (!winners.length) return _("Heat {heat} is over", values);
  return winners.length > 1 ? _("{names} share heat {heat}", values) : _("{names} wins heat {heat}", values);
}
