/** What happens next, and how your team is doing. On a phone it has the place of the roads. @import {State, View} from "../client/types.js" */

import { finalTime, isBeforeFinal } from "../game/evening.js";
import { ownTeamLine } from "../game/teams.js";
import { $, fill, h, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { hidesPlaces, isOver } from "../standings/result.js";

/** @param {State} state */
function whatNext(state) {
  const { party, table } = state;
  if (!party || isOver(state) || table.status === "closed") return "";
  if (isBeforeFinal(state))
    return [_("Points after hand {hands}", party), finalTime(state)].filter(Boolean).join(" · ");
  if (table.ending === "finish" || party.stage === "play_off") return _("The most chips after this hand wins.");
  return party.stage === "opening" && party.still_in > 6
    ? _("The six largest stacks after hand {final_from} play the final.", party)
    : _("The most chips after hand {hands} wins.", party);
}

/** @returns {View} */
export function outlookView() {
  const [box, changed] = [$("#outlook"), watcher()];
  return (state) => {
    const [next, teams] = [whatNext(state), !hidesPlaces(state) && state.standings?.teams];
    if (!changed(next, teams, state.you?.team)) return;
    const team = teams ? ownTeamLine(state) : [];
    fill(box, next && h("p", {}, next), team.length > 0 && h("p", { class: "own-team" }, ...team));
  };
}
