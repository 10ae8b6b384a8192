/** The question of what a bet pays. @import {Hands} from "./cards.js" @import {Question} from "./questions.js" @import {Terms} from "../client/types.js" */

import { CHIP, chips } from "../game/money.js";
import { returned, total, winnerOf } from "../game/rules.js";
import { NAMES } from "../game/words.js";
import { _ } from "../lib/i18n.js";
import { anyOf } from "./cards.js";

const TIE_PAYS = 8;
const AMOUNTS_OFFERED = 4;

/** @type {Record<string, {table: string, rule: string}>} */
const COMMISSIONS = {
  commission: { table: _("5% commission."), rule: _("Banker pays 1:1 less 5% commission.") },
  no_commission: {
    table: _("No-commission table."),
    rule: _("With no commission, Banker pays 1:1, but half on a winning 6."),
  },
  ez: { table: _("EZ table."), rule: _("At an EZ table Banker pays 1:1, but a winning three-card 7 is a push.") },
};

/** The ways in which a coup can end, as far as the three main bets can tell. @type {Record<string, (hands: Hands) => boolean>} */
export const ENDINGS = {
  player: ({ player, banker }) => winnerOf(player, banker) === "player",
  tie: ({ player, banker }) => winnerOf(player, banker) === "tie",
  banker: ({ player, banker }) => winnerOf(player, banker) === "banker",
  six: (hands) => ENDINGS.banker(hands) && total(hands.banker) === 6,
  dragon: (hands) => ENDINGS.banker(hands) && total(hands.banker) === 7 && hands.banker.length === 3,
};

/** What a dealer might pay by mistake. @param {string} spot @param {number} stake */
function slips(spot, stake) {
  /** @param {number} percent */
  const share = (percent) => (stake * percent) / 100;
  if (spot === "tie") return [100, 700, 800, 900, 1000].map(share);
  if (spot === "player") return [50, 95, 100, 150, 200].map(share);
  return [...[50, 90, 95, 100].map(share), ...[-1, -0.5, 0.5].map((off) => share(95) + off * CHIP)];
}

/** @param {string} spot @param {string} winner @param {string} commission @param {number} stake @param {number} net */
function ruleFor(spot, winner, commission, stake, net) {
  if (net < 0 && winner !== "tie")
    return _("{hand} won, so a bet on {spot} loses.", { hand: NAMES[winner], spot: NAMES[spot] });
  if (spot === "tie") return _("Tie pays {odds}:1.", { odds: TIE_PAYS });
  if (winner === "tie") return _("On a tie, bets on Player and Banker are returned.");
  if (spot === "player") return _("Player pays 1:1.");
  const sum = commission === "commission" ? ` ${chips(stake)} − ${chips(stake - net)} = ${chips(net)}` : "";
  return COMMISSIONS[commission].rule + sum;
}

/** The answer is the net, in hundredths of a chip. @param {Hands} hands @param {string} spot @param {number} stake @param {string} commission @returns {Question} */
export function askPayout(hands, spot, stake, commission) {
  const terms = /** @type {Terms} */ ({ commission, tie_pays: TIE_PAYS });
  const net = returned(spot, stake, hands.player, hands.banker, terms) - stake;
  const amounts = new Set(net > 0 ? [net] : []);
  while (amounts.size < AMOUNTS_OFFERED) amounts.add(anyOf(slips(spot, stake)));
  const bet = _("{amount} on {spot}: what does it pay?", { amount: chips(stake), spot: NAMES[spot] });
  return {
    hands,
    prompt: `${spot === "tie" ? _("Tie pays {odds}:1.", { odds: TIE_PAYS }) : COMMISSIONS[commission].table} ${bet}`,
    options: [
      ...[...amounts].sort((a, b) => a - b).map((amount) => ({ value: String(amount), label: `+${chips(amount)}` })),
      { value: "0", label: _("Returned") },
      { value: String(-stake), label: _("Loses") },
    ],
    answer: String(net),
    rule: ruleFor(spot, winnerOf(hands.player, hands.banker), commission, stake, net),
    counted: true,
  };
}
