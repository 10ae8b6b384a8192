/** How this player's bet ended, itemised; also for someone who was away when it did. @import {Frame, Settlement, State, View} from "../client/types.js" */

import { sameStakes, sum, termsOf } from "../client/store.js";
import { chips, signedChips } from "../game/money.js";
import { paidOn } from "../game/people.js";
import { SPOT_NAMES } from "../generated/game.js";
import { $, fill, h } from "../lib/dom.js";
import { fetchJson } from "../lib/fetch-json.js";
import { inRow } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/memory.js";
import { pin } from "../table/notices/messages.js";

const MOST_ITEMS = 5;
/** A result stays for several steps. One that is gone this much short of a single step came in a rush of held-up frames. */
const RUSH_MS = 300;
const READING_MS = 8000;

/** @param {Settlement} settled */
function headline({ staked, returned, stakes, returns }) {
  const amount = chips(Math.abs(returned - staked));
  if (returned > staked) return _("You win {amount}", { amount });
  if (returned < staked) return _("You lose {amount}", { amount });
  return sameStakes(stakes, returns) ? _("Your stake is returned") : _("You break even");
}

/** What is worth knowing about one bet of the round on the felt. @param {State} state @param {string} spot @param {number} stake */
function remarksOn({ round, you }, spot, stake) {
  if (!round?.result || spot === "forfeit") return [];
  const exact = { ...round, terms: { ...round.terms, whole_chips: false } };
  return [
    ...(you?.automatic ? [_("automatic")] : []),
    ...(paidOn(exact, spot, stake) > paidOn(round, spot, stake) ? [_("rounded down")] : []),
  ];
}

/** The best first. In a long list, the lost bets share one entry. @param {Settlement} settled @param {State} state */
function items({ round, stakes, returns }, state) {
  const terms = termsOf(state);
  const bets = Object.entries(stakes).map(([spot, stake]) => ({ spot, stake, net: returns[spot] - stake }));
  const lost = bets.filter(({ net }) => net < 0);
  const merged = bets.length > MOST_ITEMS && lost.length > 1 ? lost : [];
  const lines = bets
    .filter((bet) => !merged.includes(bet))
    .sort((a, b) => b.net - a.net)
    .map(({ spot, stake, net }) => {
      const taxed = net > 0 && (spot === "bank" || (spot === "banker" && terms.commission === "commission"));
      const commission = taxed ? ` ${_("({amount} commission)", { amount: chips(stake - net) })}` : "";
      const remarks = round === state.round?.id ? remarksOn(state, spot, stake) : [];
      const remark = remarks.length ? ` (${inRow(remarks)})` : "";
      return `${SPOT_NAMES[spot]}\u00a0${net ? signedChips(net) : _("returned")}${commission}${remark}`;
    });
  const loss = signedChips(merged.reduce((all, { net }) => all + net, 0));
  return merged.length ? [...lines, `${_("{count} lost bets", { count: merged.length })}\u00a0${loss}`] : lines;
}

/** @param {Settlement} settled @param {State} state */
function summary(settled, state) {
  const lines = items(settled, state);
  const list = h(
    "span",
    { class: lines.length > 1 ? "items many" : "items" },
    ...lines.flatMap((line) => [h("span", {}, line), " "]),
  );
  return h("p", { class: settled.returned > settled.staked && "win" }, h("strong", {}, headline(settled)), " ", list);
}

/** The cards may be swept away at any moment, so the totals are told too. @param {State} state @param {Settlement} settled */
function details(state, settled) {
  const result = state.round?.id === settled.round ? state.round.result : null;
  const totals =
    result && _("Player had {player}, Banker {banker}.", { player: result.player_total, banker: result.banker_total });
  return [items(settled, state).join(" · "), totals].filter(Boolean).join(" · ");
}

/** @param {string} slug @returns {View} */
export function outcomeView(slug) {
  const box = $("#outcome");
  /** @type {HTMLElement | undefined} */
  let away;
  let [shown, shownAt, awayAt] = [0, 0, 0];
  /** The round whose result this page was the first to show. One that was seen before cannot be missed. */
  let newRound = 0;
  let stakedOn = recall(`staked:${slug}`, 0);
  document.addEventListener("visibilitychange", () => {
    awayAt = performance.now();
  });

  /** @param {number} round @param {string} outcome @param {string} more */
  function tellAway(round, outcome, more) {
    away?.remove();
    awayAt = performance.now();
    away = pin("away", [
      h("strong", {}, _("While you were away: {outcome}", { outcome })),
      ` ${more} `,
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
    let missed = false;
    if (current !== shown) {
      const wasBrief = performance.now() - shownAt < termsOf(state).step_ms - RUSH_MS;
      missed = shown === newRound && shown === last?.round && wasBrief;
      [shown, shownAt] = [current, performance.now()];
      fill(box, last && current > 0 && summary(last, state));
    }
    const hasRead = sum(state.you?.stakes ?? {}) > 0 || performance.now() - awayAt > READING_MS;
    if (frame.type === "locked" && hasRead && !document.hidden) away?.remove();
    watchForRefund(state, frame);
    if (last && ["snapshot", "settled"].includes(frame.type) && recall(`told:${slug}`, 0) !== last.round) {
      remember(`told:${slug}`, last.round);
      newRound = last.round;
      missed = frame.type === "snapshot" || document.hidden || !current;
    }
    if (last && missed) tellAway(last.round, headline(last), details(state, last));
  };
}
