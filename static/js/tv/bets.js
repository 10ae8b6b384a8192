/**
 * The printed spots, with names on the largest bets. @import {Zone} from "../scene/plans/shapes.js" @import {Person, State, View} from "../client/types.js"
 *
 * @typedef {{owner: Person, amount: number, note: string, net?: number}} Bet
 */

import { chipStack } from "../art/chips.js";
import { termsOf } from "../client/store.js";
import { chips } from "../game/money.js";
import { isAllIn, lockedBets, paidOn, peopleOf } from "../game/people.js";
import { briefChips, NAMES, paysText } from "../game/words.js";
import { $, fill, h, setText, watcher } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { printOn } from "../scene/bets/spot.js";
import { stakesOn } from "../scene/bets/wagers.js";
import { animate } from "../scene/motion.js";
import { plan, planWatcher } from "../scene/stage.js";
import { faceOf, rearrange, whoIs } from "./people.js";

const [STACK_WIDTH, PACKED_WIDTH, PACKED_HEIGHT, TITLE_HEIGHT] = [100, 130, 46, 80];

/** @param {State} state @param {string} spot @returns {{named: Bet[], amount: number, bettors: number}} */
export function betsOn(state, spot) {
  const { named, ...total } = stakesOn(state, peopleOf(state), spot);
  /** @param {Person} owner */
  function noteOn({ player }) {
    const open = lockedBets(state).find((bet) => bet.player === player);
    if (spot === "tie" || !open?.stakes) return "";
    return open.automatic ? _("auto") : isAllIn(open) ? _("all in") : "";
  }
  return {
    ...total,
    named: named.flatMap(({ owner, amount }) => (owner ? [{ owner, amount, note: noteOn(owner) }] : [])),
  };
}

/** @param {Bet} bet */
function betItem({ owner, amount, note, net = 0 }) {
  return h(
    "li",
    { class: net > 0 ? "paid" : net < 0 && "lost", "data-player": owner.player },
    h("span", { class: "pile" }, chipStack(amount + Math.max(net, 0)), faceOf(owner)),
    whoIs(owner),
    h(
      "span",
      { class: "sum" },
      h("b", {}, net > 0 ? `+${briefChips(net)}` : briefChips(amount)),
      !net && note && h("em", {}, note),
    ),
  );
}

/** @param {Zone} zone @param {string} name @param {string} pays */
function spotOn(zone, name, pays) {
  const [line, list, changed] = [h("span", { class: "takings" }), h("ol"), watcher()];
  const element = printOn(h("div", { "data-spot": zone.spot }), zone, name, [line]);
  element.append(list);
  const { width, height } = zone.box;
  const abreast = Math.floor(width / STACK_WIDTH);
  const packed = Math.max(Math.floor(width / PACKED_WIDTH), 1) * Math.floor((height - TITLE_HEIGHT) / PACKED_HEIGHT);
  /** @param {State} state @param {boolean} turnsUp */
  function show(state, turnsUp) {
    const [{ round }, { named, amount, bettors }] = [state, betsOn(state, zone.spot)];
    /** @param {number} stake */
    const netOn = (stake) => (round?.result ? paidOn(round, zone.spot, stake) - stake : 0);
    // Everyone is named if they all fit. Of a crowd, only the largest are.
    const bets = named
      .sort((a, b) => b.amount - a.amount)
      .slice(0, bettors > packed ? abreast : packed)
      .map((bet) => ({ ...bet, net: netOn(bet.amount) }));
    const fate = netOn(10_000);
    if (!changed(bets, amount, bettors, fate)) return;
    element.classList.toggle("won", fate > 0);
    element.classList.toggle("beaten", fate < 0);
    const count = ngettext("{count} bettor", "{count} bettors", bettors);
    setText(
      line,
      !bettors ? pays : abreast > 1 && zone.spot !== "bank" ? `${chips(amount)} · ${count}` : briefChips(amount),
    );
    list.className = bets.length <= abreast ? "" : abreast > 1 && bets.length <= 4 ? "packed loosely" : "packed";
    const items = bets.map(betItem);
    if (!turnsUp) return rearrange(list, items);
    fill(list, ...items);
    const flip = { transform: ["rotateY(90deg) scale(1.5)", "none"], opacity: [0, 1] };
    for (const item of items) animate(item, flip, { duration: 600 });
  }
  return { element, show };
}

/** @returns {View} */
export function betsView() {
  const [replanned, repriced] = [planWatcher(), watcher()];
  /** @type {ReturnType<typeof spotOn>[]} */
  let spots = [];
  return (state, frame) => {
    if (frame.type === "bend") return;
    const terms = termsOf(state);
    if ([replanned(), repriced(terms.commission, terms.tie_pays)].includes(true)) {
      /** @type {Record<string, string>} */
      const unpriced = { bank: _("Bank"), cover: _("Covers") };
      spots = plan.zones.map((zone) =>
        zone.spot in unpriced
          ? spotOn(zone, unpriced[zone.spot], "")
          : spotOn(zone, NAMES[zone.spot], paysText(zone.spot, terms)),
      );
      fill($("#spots"), ...spots.map(({ element }) => element));
    }
    for (const spot of spots) spot.show(state, frame.type === "locked" && terms.sealed);
  };
}
