/** How this player's bet ended, itemised; also for someone who was away when it did. @import {Frame, Settlement, State, Terms, View} from "../types.js" */

import { $, fetchJson, fill, h } from "../dom.js";
import { _ } from "../i18n.js";
import { recall, remember } from "../memory.js";
import { chips, signedChips } from "../money.js";
import { sum, termsOf } from "../store.js";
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
  let stakedOn = recall(`staked:${slug}`, 0);

  /** @param {number} round @param {string} outcome @param {string} details */
  function tellAway(round, outcome, details) {
    away?.remove();
    away = pin("away", [
      h("strong", {}, _("While you were away: {outcome}", { outcome })),
      ` ${details} `,
      h("a", { href: `/rounds/${round}/` }, _("See the round")),
    ]);
  }

  /** A cancelled round leaves no settlement, so the browser remembers where it had chips. @param {State} state @param {Frame} frame */
  async function watchForRefund({ you, round }, frame) {
    const [before, now] = [stakedOn, round && sum(you?.stakes ?? {}) ? round.id : 0];
    if (!you || now === before) return;
    stakedOn = now;
    remember(`staked:${slug}`, now);
    if (frame.type !== "snapshot" || before <= (you.last?.round ?? 0)) return;
    const record = await fetchJson(`/api/rounds/${before}/`);
    if (record && !record.winner) tellAway(before, _("Your stake is returned"), _("The round was cancelled."));
  }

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
    watchForRefund(state, frame);
    if (!last || !["snapshot", "settled"].includes(frame.type) || recall(`told:${slug}`, 0) === last.round) return;
    remember(`told:${slug}`, last.round);
    if (!current) tellAway(last.round, headline(last), items(last, termsOf(state)).join(" · "));
  };
}
