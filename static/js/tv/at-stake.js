/** Under each hand, what its winning would do to the lead; between them, the side bets. @import {OpenBets} from "../generated/frames.js" @import {State, View} from "../client/types.js" */

import { termsOf } from "../client/store.js";
import { isBeforeFinal } from "../game/evening.js";
import { paidOn } from "../game/people.js";
import { styleTraitsOf } from "../game/traits.js";
import { briefChips, NAMES } from "../game/words.js";
import { $, fill, h, isolated, watcher, withNames } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { animate } from "../scene/motion.js";
import { betsOn } from "./bets.js";
import { faceOf, measured } from "./people.js";

/** If it must be cut short, it is the name that gives way. @param {string} words */
function sentence(words) {
  const parts = withNames(words).map((part) => h("span", { class: typeof part !== "string" && "who" }, part));
  return measured(h("p", {}, ...parts), words);
}

/** @param {OpenBets} open @param {"player" | "banker"} hand @param {boolean} isHeat */
function plaque(open, hand, isHeat) {
  const next = open[`if_${hand}`];
  if (!next) return false;
  const values = { hand: NAMES[hand], nickname: isolated(next.nickname) };
  const changes = next.player !== open.leader?.player;
  const lead = changes ? _("{nickname} takes the lead", values) : _("{nickname} keeps the lead", values);
  const mayUpset =
    open.deciding && Object.keys(open.totals).some((spot) => !["player", "banker", "tie", "forfeit"].includes(spot));
  return h(
    "div",
    { class: `plaque ${hand} ${changes || open.deciding ? "upset" : ""}` },
    faceOf(next),
    sentence(
      open.deciding ? (isHeat ? _("{nickname} wins the heat", values) : _("{nickname} wins it all", values)) : lead,
    ),
    h("small", {}, mayUpset ? _("if {hand} wins, side bets aside", values) : _("if {hand} wins", values)),
  );
}

/** All that is on the side bets or, after a result, the one that paid most. @param {State} state */
function sideBets(state) {
  const { round } = state;
  const staked = (styleTraitsOf(state).house_banked ? termsOf(state).side_bets : []).map((spot) => {
    const { amount } = betsOn(state, spot);
    return { spot, amount, net: round?.result ? paidOn(round, spot, amount) - amount : 0 };
  });
  const [best] = staked.filter(({ net }) => net > 0).sort((a, b) => b.net - a.net);
  if (best) return { name: NAMES[best.spot], figure: `+${briefChips(best.net)}`, won: true };
  const amount = round?.result ? 0 : staked.reduce((all, spot) => all + spot.amount, 0);
  return amount ? { name: _("Side bets"), figure: briefChips(amount), won: false } : null;
}

/** @returns {View} */
export function atStakeView() {
  const [box, side, changed, sideChanged] = [$("#at-stake"), $("#side-bets"), watcher(), watcher()];
  return (state, frame) => {
    if (frame.type === "bend") return;
    const { round } = state;
    const isOpen = round && ["locked", "dealing"].includes(round.phase) && state.table.status !== "closed";
    const open = isOpen ? round.open_bets : null;
    if (changed(open)) {
      fill(
        box,
        open && plaque(open, "player", isBeforeFinal(state)),
        open && plaque(open, "banker", isBeforeFinal(state)),
      );
      document.body.toggleAttribute("data-staked", box.hasChildNodes());
      const rise = { opacity: [0, 1], transform: ["translateY(30px)", "none"] };
      if (frame.type === "locked") animate(box, rise, { duration: 400, delay: 500, fill: "backwards" });
    }
    const sides = sideBets(state);
    if (!sideChanged(sides)) return;
    side.classList.toggle("won", Boolean(sides?.won));
    fill(side, sides && h("small", {}, sides.name), sides && h("b", {}, sides.figure));
  };
}
