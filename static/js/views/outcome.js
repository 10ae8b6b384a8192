/** How this player's bet ended, itemised; also for someone who was away when it did. @import {Settlement, Terms, View} from "../types.js" */

import { $, fill, h } from "../dom.js";
import { _ } from "../i18n.js";
import { recall, remember } from "../memory.js";
import { chips, signedChips } from "../money.js";
import { termsOf } from "../store.js";
import { NAMES } from "../words.js";
import { pin } from "./notices.js";

/** @param {Settlement} settled */
function headline({ staked, returned }) {
  const amount = chips(Math.abs(returned - staked));
  return returned > staked
    ? _("You win {amount}", { amount })
    : returned < staked
      ? _("You lose {amount}", { amount })
      : _("Your stake is returned");
}

/** @param {Settlement} settled @param {Terms} terms */
function items({ stakes, returns }, terms) {
  return Object.entries(stakes).map(([spot, stake]) => {
    const net = returns[spot] - stake;
    const taxed = net > 0 && (spot === "bank" || (spot === "banker" && terms.commission === "commission"));
    const commission = taxed ? ` ${_("({amount} commission)", { amount: chips(stake - net) })}` : "";
    return `${NAMES[spot]}\u00a0${net ? signedChips(net) : _("returned")}${commission}`;
  });
}

/** @param {string} slug @returns {View} */
export function outcomeView(slug) {
  const box = $("#outcome");
  /** @type {HTMLElement | undefined} */
  let away;
  let shown = 0;
  return (state, frame) => {
    const last = state.you?.last;
    const current = last && last.round === state.round?.id ? last.round : 0;
    if (current !== shown) {
      shown = current;
      const mood = last && last.returned > last.staked ? "win" : "";
      fill(
        box,
        last &&
          current > 0 &&
          h(
            "p",
            { class: mood },
            h("strong", {}, headline(last)),
            h("span", {}, items(last, termsOf(state)).join(" · ")),
          ),
      );
    }
    if (frame.type === "locked") away?.remove();
    if (!last || !["snapshot", "settled"].includes(frame.type) || recall(`told:${slug}`, 0) === last.round) return;
    remember(`told:${slug}`, last.round);
    if (current) return;
    away?.remove();
    const link = h("a", { href: `/rounds/${last.round}/` }, _("See the round"));
    away = pin("away", [
      h("strong", {}, _("While you were away: {outcome}", { outcome: headline(last) })),
      ` ${items(last, termsOf(state)).join(" · ")} `,
      link,
    ]);
  };
}
