/** The dialog with everyone's place. @import {App} from "../app.js" @import {View} from "../types.js" */

import { $, $$, dialog, fill, keepingFocus, watcher } from "../dom.js";
import { backedNow, mayBack } from "../party/backing.js";
import { AFTER_CHANGE_MS, settle } from "../tray/settle.js";
import { allRows, standingItems } from "./rows.js";

/** @param {App} app @returns {View} */
export function allStandingsView(app) {
  const [box, list, changed, reordered] = [dialog("#all-standings"), $("#all-standings ol"), watcher(), watcher()];
  let asked = 0;

  async function draw() {
    const [standings, asking] = [app.state?.standings, ++asked];
    if (!standings) return;
    if (!list.children.length) fill(list, ...standingItems(app, standings.rows));
    const all = await allRows(app.slug, standings);
    if (asking !== asked) return;
    const rows = all ?? standings.rows;
    $("#standings-partial").hidden = all !== null;
    if (reordered(rows.map(({ player }) => player))) settle(list, AFTER_CHANGE_MS);
    keepingFocus(list, () => fill(list, ...standingItems(app, rows)));
  }

  box.addEventListener("opened", () => draw().then(() => $$(".you", list)[0]?.scrollIntoView({ block: "center" })));
  box.addEventListener("close", () => fill(list));
  return (state) => {
    if (box.open && changed(state.standings, state.party?.cut, mayBack(state), backedNow(app))) draw();
  };
}
