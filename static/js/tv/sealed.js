/** While bets are sealed: who has yet to bet, and an envelope for each who has. @import {Person, State, View} from "../client/types.js" */

import { betsOf } from "../game/people.js";
import { teamOf } from "../game/teams.js";
import { $, h, setText, watcher } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { personItem, rearrange } from "./people.js";

const [MOST_AWAITED, FEW_AWAITED, MOST_ENVELOPES, MOST_NAMED] = [16, 6, 22, 6];

/** As many as fit, and then a count of the rest. @param {State} state @param {(Person & {team_number?: number})[]} people @param {number} count @param {number} most */
function items(state, people, count, most) {
  const shown = people.slice(0, count > Math.min(most, people.length) ? most - 1 : most);
  const rest = count > shown.length ? [h("li", { class: "rest" }, `+${count - shown.length}`)] : [];
  return [...shown.map((person) => personItem({ ...person, badge: teamOf(state, person) })), ...rest];
}

/** @returns {View} */
export function sealedView() {
  const [awaitedList, envelopes, changed] = [$("#awaited ul"), $("#envelopes ul"), watcher()];
  return (state) => {
    const isSealed = state.round?.phase === "betting" && Boolean(state.round.terms.sealed);
    const { bettors, latest = [], sealed } = betsOf(state);
    const { placed = 0, yet_to_bet = state.party?.still_in ?? 0, awaited = [] } = sealed ?? {};
    if (!changed(isSealed, isSealed && [bettors, latest, sealed])) return;
    document.body.toggleAttribute("data-sealed", isSealed);
    setText(
      $("#awaited h2"),
      yet_to_bet ? ngettext("{count} yet to bet", "{count} yet to bet", yet_to_bet) : _("Everyone has bet."),
    );
    awaitedList.className = `people ${yet_to_bet > FEW_AWAITED ? "many" : "few"}`;
    rearrange(awaitedList, isSealed && sealed ? items(state, awaited, yet_to_bet, MOST_AWAITED) : []);
    const counted = ngettext("{count} sealed bet", "{count} sealed bets", placed);
    setText($("#envelopes h2"), placed ? counted : _("Bet on your phone."));
    envelopes.className = `people ${placed > MOST_NAMED ? "many" : "few"}`;
    rearrange(envelopes, isSealed ? items(state, [...bettors, ...latest], placed, MOST_ENVELOPES) : []);
  };
}
