/** What the dealer says to a whole room. @import {Show} from "./show.js" @import {Party} from "../generated/frames.js" @import {Round, State} from "../client/types.js" @import {Words} from "../game/calls.js" */

import { isLive } from "../client/store.js";
import { callWords } from "../game/calls.js";
import { heatHeadline, isBeforeFinal } from "../game/evening.js";
import { chips } from "../game/money.js";
import { isDeciding } from "../game/occasions.js";
import { listed, NAMES } from "../game/words.js";
import { isolated } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { wordsFor } from "../scene/call.js";
import { isAbandoned } from "../standings/result.js";

/** How the last hand went. @param {State} state */
const lastHand = ({ round }) => (round?.result ? callWords({ code: "result", ...round.result })[0] : "");

/** @param {State} state @param {Show} show @returns {Words} */
function ceremony(state, show) {
  /** @param {number} place */
  const named = (place) => ({ names: listed(show.sharing(place), 2) });
  if (show.cue === "cards") return [lastHand(state) || _("The tournament is over."), _("That was the last hand.")];
  if (show.cue === "third") return [_("In third place: {names}", named(3))];
  if (show.cue === "second") return [_("In second place: {names}", named(2))];
  if (show.cue === "drum_roll") return [_("And in first place…")];
  const [winner, ...level] = show.sharing(1);
  if (!winner) return [_("The tournament is over.")];
  if (level.length) return [_("{names} share first place!", named(1)), lastHand(state)];
  const backed = winner.backers && _("Backed by {names}", { names: listed(winner.backed_by ?? [], 3, winner.backers) });
  return [_("{names} wins!", named(1)), backed || lastHand(state)];
}

/** @param {Party} party @param {Round} round @param {string | null} ending */
function whileBetting({ played, stage, final_from, hands }, { terms }, ending) {
  const minimum = { minimum: chips(terms.minimum) };
  if (ending === "finish") return _("The most chips after this hand wins.");
  if (!played) return _("Bet {minimum} or more on Player or Banker. Bets are secret until all are in.", minimum);
  if (stage === "play_off") return _("The leaders are level. The most chips after this hand wins.");
  if (played === hands - 1) return _("The most chips after this hand wins.");
  if (played === final_from - 1) return _("Only the six largest stacks go on to the final.");
  return _("The minimum is {minimum}.", minimum);
}

/** @param {Party} party @param {Round} round */
function inHeat({ played, hands, latecomers_open }, { terms }) {
  const minimum = { minimum: chips(terms.minimum) };
  if (!played) return _("Fresh chips for everyone. Bet {minimum} or more on Player or Banker.", minimum);
  if (played === hands - 1) return _("The more chips after this hand, the more points.");
  return latecomers_open
    ? _("The minimum is {minimum}. Just arrived? Bet to join in.", minimum)
    : _("The minimum is {minimum}.", minimum);
}

/** The boldest of the bets that have just been turned up. @param {Round} round */
function boldest({ open_bets }) {
  const chosen = open_bets?.bettors.filter(({ automatic }) => !automatic) ?? [];
  if (!chosen.length) return "";
  const [{ nickname, stakes }] = chosen;
  const hand = stakes.player ? "player" : "banker";
  const bet = { nickname: isolated(nickname), hand: NAMES[hand], amount: chips(stakes[hand]) };
  return _("{nickname} has {amount} on {hand}.", bet);
}

/** @param {Round} round */
function biggestWin({ result }) {
  const wins = (result?.bettors ?? []).map(({ nickname, staked, returned }) => ({ nickname, net: returned - staked }));
  const most = Math.max(0, ...wins.map(({ net }) => net));
  const winners = wins.filter(({ net }) => net === most);
  if (!most || winners.length > 1) return "";
  return _("{nickname} wins {amount}.", { nickname: isolated(winners[0].nickname), amount: chips(most) });
}

/** @param {State} state @param {Show} show @returns {Words} */
export function linesFor(state, show) {
  const { round, party, call, table } = state;
  if (show.cue) return ceremony(state, show);
  if (show.act === "waiting") return [""];
  if (show.act === "break") return [heatHeadline(state)]; // for the voice
  if (table.status === "closed" && isLive(state)) return wordsFor(state);
  if (table.status === "closed")
    return [
      _("This table is closed."),
      isAbandoned(state) ? _("The tournament was not finished, so it has no result.") : _("Thank you for playing."),
    ];
  if (show.act === "still") return [_("The table is paused."), _("Play goes on when it is resumed.")];
  if (show.act === "interlude") {
    const count = { count: party?.still_in };
    if (call?.code === "tournament_final" && state.evening)
      return [_("The final"), _("More points, more chips. Everyone else: back a finalist on your phone.")];
    return call?.code === "tournament_final"
      ? [_("The final"), _("{count} play on. Everyone else: back a finalist on your phone.", count)]
      : [_("A play-off!"), _("{count} are level for first, and play one more hand.", count)];
  }
  const [line, reason] = wordsFor(state);
  if (!round) return [line, reason];
  if (round.phase === "locked" && round.open_bets) return [line, boldest(round)];
  if (call?.code === "place_bets" && table.status === "open") {
    if (party && isBeforeFinal(state)) return [line, inHeat(party, round)];
    if (party) return [line, whileBetting(party, round, table.ending)];
    if (isDeciding(state)) return [line, _("The most chips after this hand wins.")];
  }
  if (round.result && !state.circle)
    return [call?.code === "result" ? line : lastHand(state), biggestWin(round) || reason];
  return [line, reason];
}
