/** While bets are sealed: how many are in, and how many are still to come. @import {View} from "../../client/types.js" */

import { isSealed } from "../../client/store.js";
import { betsOf } from "../../game/people.js";
import { $, fill, h, watcher } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { plan, planWatcher, put } from "../stage.js";

/** @returns {View} */
export function tallyView() {
  const [box, replanned, changed] = [h("div", { class: "crest bets-in" }), planWatcher(), watcher()];
  $(".crest").after(box);
  return (state) => {
    if (replanned()) put(box, plan.middle);
    const { party } = state;
    const counts = party && isSealed(state) && (betsOf(state).sealed ?? { placed: 0, yet_to_bet: party.still_in });
    if (!changed(counts && [counts.placed, counts.yet_to_bet])) return;
    $(".felt").classList.toggle("sealed", Boolean(counts));
    if (!counts) return void fill(box);
    fill(box, h("span", {}, _("Bets in: {placed}", counts)), h("i"), h("span", {}, _("To come: {yet_to_bet}", counts)));
  };
}
