/** Who runs the table. @import {State} from "../client/types.js" */

/** @param {State["table"]} table @param {number | undefined} player @returns {"host" | "cohost" | "guest"} */
export function roleOf(table, player) {
  if (player === table.host) return "host";
  return player !== undefined && table.cohosts?.includes(player) ? "cohost" : "guest";
}

/** As its host or as a co-host. @param {State} state */
export const runsTable = ({ table, you }) => roleOf(table, you?.player) !== "guest";

/** Whether the viewer may start, resume or play again. With no host there, any player may. @param {State} state */
export const mayGoOn = (state) => runsTable(state) || Boolean(state.you && state.table.unattended);

/** A co-host may not act on the host or on another co-host. @param {State} state @param {number} player */
export const outranks = (state, player) =>
  runsTable(state) &&
  (state.table.host === state.you?.player || player === state.you?.player || roleOf(state.table, player) === "guest");
