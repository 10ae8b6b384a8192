/** While bets are sealed: how many are in, and how many are still to come. @import {View} from "../types.js" */

import { $, fill, h, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { isSealed } from "../store.js";
import { betsOf } from "./company.js";
import { plan, planWatcher, put } from "./stage.js";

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
