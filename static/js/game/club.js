/** What a club's table says of its next game. @import {State} from "../client/types.js" */

import { now } from "../client/clock.js";
import { _ } from "../lib/i18n.js";
import { gameTime, timeOfDay } from "../lib/times.js";

const OPENS_MS = 600_000;

/** Whether its next game has opened, so that those who are here will play. @param {State} state */
export const isGathering = ({ table }) =>
  table.status === "waiting" && table.next_start !== null && now() >= table.next_start - OPENS_MS;

/** Empty at any other table. @param {State} state */
export function nextGameWords(state) {
  const { club, next_start: at } = state.table;
  if (!club) return "";
  if (!at) return _("No game is planned.");
  if (!isGathering(state)) return _("Next game: {time}", { time: gameTime(at, now()) });
  return _("It starts by itself at {time}, once two people are here.", { time: timeOfDay(at) });
}
