/** A private table's standings, and a tournament's podium. @import {App} from "../client/app.js" @import {State, View} from "../client/types.js" */

import { $, fill, keepingFocus, watcher } from "../lib/dom.js";
import { backedNow, mayBack } from "../party/backing.js";
import { later } from "../table/later.js";
import { allStandingsView } from "./all.js";
import { prizesView } from "./prizes.js";
import { standingItems } from "./rows.js";

/** From a tournament's first lock, so that the podium is here in time. @param {State} state */
const mayEnd = ({ table, round, standings }) =>
  standings?.final ||
  table.ending ||
  (table.format_traits.ends && (round?.pledges || standings?.played || table.status === "closed"));

/** @param {App} app @returns {View} */
export function standingsView(app) {
  const podium = later(app, mayEnd, async () => (await import("./podium.js")).podiumView(app));
  const [list, changed, dialogs] = [$("#standings ol"), watcher(), [allStandingsView(app), podium, prizesView()]];
  return (state, frame) => {
    for (const view of dialogs) view(state, frame);
    const { standings, party, you } = state;
    if (!changed(standings, party?.cut, you?.player, mayBack(state), backedNow(app))) return;
    $("#standings").hidden = !standings;
    keepingFocus(list, () => fill(list, ...standingItems(app, standings?.rows ?? [])));
  };
}
