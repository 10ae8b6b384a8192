/** Tells a player what was staked for them, and warns them before their minimum is forfeited. @import {App} from "../client/app.js" @import {View} from "../client/types.js" */

import { sum } from "../client/store.js";
import { chips } from "../game/money.js";
import { watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { pin, toast } from "../table/notices/messages.js";
import { isStillIn, leastStake, MISSES_TO_FORFEIT } from "./rules.js";

/** @param {App} app @returns {View} */
export function missedView(app) {
  const [warned, told] = [watcher(), watcher()];
  /** @type {HTMLElement | undefined} */
  let warning;
  return ({ round, you }) => {
    const imposed = you?.automatic && !round?.result && sum(you.stakes);
    if (told(imposed && round?.id) && imposed) {
      const values = { amount: chips(imposed) };
      toast(
        you.stakes.forfeit
          ? _("You did not bet, so you forfeit {amount}.", values)
          : _("You did not bet, so {amount} went on Banker for you.", values),
      );
    }
    const hasToBet = round?.phase === "betting" && you && isStillIn(you) && !sum(app.expected.stakes);
    const missed = hasToBet ? (you.place?.missed ?? 0) : 0;
    const atRisk = hasToBet && missed + 1 >= MISSES_TO_FORFEIT && leastStake(round.terms, you.balance);
    if (!warned(atRisk && round.id)) return;
    warning?.remove();
    if (!atRisk) return;
    const words = _("You have missed {missed} hands in a row. Bet now, or you forfeit {amount}.", {
      missed,
      amount: chips(atRisk),
    });
    warning = pin("forfeit", [words]);
  };
}
