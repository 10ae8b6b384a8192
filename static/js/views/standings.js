/** A private table's standings, and a tournament's podium. @import {App} from "../app.js" @import {View} from "../types.js" */

import { $, fill, keepingFocus, watcher } from "../dom.js";
import { backedNow, mayBack } from "../party/backing.js";
import { allStandingsView } from "../standings/all.js";
import { podiumView } from "../standings/podium.js";
import { standingItems } from "../standings/rows.js";

/** @param {App} app @returns {View} */
export function standingsView(app) {
  const [list, changed, dialogs] = [$("#standings ol"), watcher(), [allStandingsView(app), podiumView(app)]];
  return (state, frame) => {
    for (const view of dialogs) view(state, frame);
    const { standings, party, you } = state;
    if (!changed(standings, party?.cut, you?.player, mayBack(state), backedNow(app))) return;
    $("#standings").hidden = !standings;
    keepingFocus(list, () => fill(list, ...standingItems(app, standings?.rows ?? [])));
  };
}
