/** Tells a host that someone came after Start, and could be let in. @import {View} from "../client/types.js" */

import { runsTable } from "../game/roles.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { pin } from "../table/notices/messages.js";

/** @param {() => void} showPeople @returns {View} */
export function latecomersView(showPeople) {
  /** Members with no place, as the last standings had them. A host who is not playing is one. @type {number | null} */
  let watching = null;
  /** @type {HTMLElement | undefined} */
  let notice;
  return (state, frame) => {
    const { party, standings } = state;
    if (!party?.latecomers_open || !standings || !runsTable(state)) {
      watching = null;
      return notice?.remove();
    }
    const [before, now] = [watching, standings.members - party.entrants];
    if (before !== null && frame.type !== "standings") return;
    watching = now;
    if (before === null || now === before) return;
    notice?.remove();
    if (now < before) return;
    const see = h("button", { type: "button", onclick: () => [notice?.remove(), showPeople()] }, _("See who"));
    notice = pin("announcement", [_("Someone came late."), " ", see]);
  };
}
