/** The ways from a club's table to its page, and when its next game is. @import {View} from "../client/types.js" */

import { nextGameWords } from "../game/club.js";
import { runsTable } from "../game/roles.js";
import { $, $$, setText, watcher } from "../lib/dom.js";

/** @returns {View} */
export function clubView() {
  const changed = watcher();
  return (state) => {
    const { club, practice, status } = state.table;
    const [words, mayFound] = [nextGameWords(state), !club && !practice && status !== "closed" && runsTable(state)];
    if (!changed(words, mayFound)) return;
    for (const each of $$("[data-for-clubs]")) each.hidden = !club;
    for (const each of $$("[data-not-for-clubs]")) each.hidden = club;
    for (const each of $$("[data-founds-club]")) each.hidden = !mayFound;
    setText($("#podium-next-game"), words);
  };
}
