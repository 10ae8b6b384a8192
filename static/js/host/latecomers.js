/** Tells a host that someone came after Start, and could be let in. @import {View} from "../client/types.js" */

import { runsTable } from "../game/roles.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { pin } from "../table/notices/messages.js";

/** @param {() => void} showPeople @returns {View} */
export function latecomersView(showPeople) {
  /** Members who are not in the game, as the last standings had them. A host who is not playing is one. @type {number | null} */
  let watching = null;
  let members = 0;
  /** @type {HTMLElement | undefined} */
  let notice;
  return (state, frame) => {
    const { party, standings } = state;
    if (!party?.latecomers_open || state.evening || state.table.club || !standings || !runsTable(state)) {
      watching = null;
      return notice?.remove();
    }
    const [before, now, hasGrown] = [watching, standings.members - party.entrants, standings.members > members];
    if (before !== null && frame.type !== "standings") return;
    [watching, members] = [now, standings.members];
    if (before === null || now === before) return;
    notice?.remove();
    if (now < before || !hasGrown) return; // someone who withdraws has not come late
    const see = h("button", { type: "button", onclick: () => [notice?.remove(), showPeople()] }, _("See who"));
    notice = pin("announcement", [_("Someone came late."), " ", see]);
  };
}
