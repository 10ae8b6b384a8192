/** The dialog with everyone's place. @import {App} from "../client/app.js" @import {View} from "../client/types.js" */

import { $, $$, dialog, fill, keepingFocus, watcher } from "../lib/dom.js";
import { AFTER_CHANGE_MS, settle } from "../lib/settle.js";
import { backedNow, mayBack } from "../party/backing.js";
import { movesLowerRows } from "./lower-rows.js";
import { allRows, standingItems, teamItems } from "./rows.js";

const RETRY_MS = 3000;

/** @param {App} app @returns {View} */
export function allStandingsView(app) {
  const [box, list, changed, reordered] = [dialog("#all-standings"), $("#all-standings ol"), watcher(), watcher()];
  let [asked, shown, retry] = [0, 0, 0];

  async function draw() {
    const [standings, asking] = [app.state?.standings, ++asked];
    if (!standings) return;
    clearTimeout(retry);
    fill($("#team-standings"), ...teamItems(app));
    if (!list.children.length) fill(list, ...standingItems(app, standings.rows));
    const all = await allRows(app.slug, standings);
    // Not only the very latest answer: on a slow link a busy table would always have asked again.
    if (asking <= shown) return;
    shown = asking;
    const rows = all ?? app.state?.standings?.rows ?? [];
    $("#standings-partial").hidden = all !== null;
    if (!all && asking === asked) retry = setTimeout(draw, RETRY_MS);
    if (reordered(rows.map(({ player }) => player))) settle(list, AFTER_CHANGE_MS);
    keepingFocus(list, () => fill(list, ...standingItems(app, rows)));
  }

  box.addEventListener("opened", () => draw().then(() => $$(".you", list)[0]?.scrollIntoView({ block: "center" })));
  box.addEventListener("close", () => {
    clearTimeout(retry);
    shown = asked++;
    fill(list);
  });
  return (state, frame) => {
    if (!box.open) return;
    if (changed(state.standings, state.party?.cut, mayBack(state), backedNow(app)) || movesLowerRows(frame)) draw();
  };
}
