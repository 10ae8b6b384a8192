/** What the dealer calls besides the cards: a last hand, an all-in and a long streak. @import {Words} from "./calls.js" @import {State} from "../client/types.js" */

import { isLive, sum } from "../client/store.js";
import { isolated } from "../lib/dom.js";
import { sentences } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";
import { isBeforeFinal } from "./evening.js";
import { CHIP } from "./money.js";
import { chipsInHand, isAllIn, lockedBets } from "./people.js";
import { NAMES } from "./words.js";

const LONG_STREAK = 5;

/** Whether the hand being played is the last, unless it leaves the leaders level. @param {State} state */
export function isDeciding(state) {
  const { party, table, standings } = state;
  if (isBeforeFinal(state)) return false;
  const hands = party?.hands ?? table.tournament_rounds;
  if (table.ending) return isLive(state) && table.ending === "finish";
  return isLive(state) && table.format_traits.ends && (party ?? standings ?? { played: 0 }).played >= hands - 1;
}

/** Empty unless this is the last hand of something. @param {State} state */
export function lastHandWords(state) {
  const { party, round } = state;
  if (party && isBeforeFinal(state)) return party.played === party.hands - 1 ? _("Last hand of the heat.") : "";
  if (party?.stage === "play_off" && state.table.ending !== "finish") return _("Play-off.");
  if (isDeciding(state)) return _("Final hand.");
  if (party) return party.cut && party.played === party.final_from - 1 ? _("Last hand before the cut.") : "";
  return round?.last_hand ? _("Last hand of the shoe.") : "";
}

/** The winner of a long streak, and its length. As on the big road, a tie neither ends it nor adds to it. @param {State} state */
export function longStreak({ roads }) {
  const winners = roads.beads.map((bead) => bead[2]).filter((winner) => winner !== "tie");
  const [hand, ...before] = winners.reverse();
  const count = [...before, "tie"].findIndex((winner) => winner !== hand) + 1;
  return count >= LONG_STREAK ? { hand: NAMES[hand], count } : null;
}

/** Empty unless the bets have just been locked with somebody's last chip among them. @param {State} state */
export function allInWords(state) {
  const { round, you } = state;
  if (round?.phase !== "locked") return "";
  if (you && sum(you.stakes) && chipsInHand(state) < CHIP) return _("You are all in!");
  const [first, ...others] = lockedBets(state).filter((bettor) => !bettor.automatic && isAllIn(bettor));
  if (!first) return "";
  const [nickname, [spot, ...more]] = [isolated(first.nickname), Object.keys(first.stakes)];
  if (others.length) return _("{nickname} is all in, and not alone!", { nickname });
  return more.length || state.circle
    ? _("{nickname} is all in!", { nickname })
    : _("{nickname} is all in on {hand}!", { nickname, hand: NAMES[spot] });
}

/** @param {State} state @param {Words} words @returns {Words} */
export function withOccasion(state, [line, reason]) {
  const [code, streak] = [state.call?.code ?? "", longStreak(state)];
  if (streak && code === "result" && state.round?.result?.winner !== "tie")
    return [sentences(line, _("{count} in a row!", streak)), reason];
  const isBetting = ["place_bets", "new_coup"].includes(code);
  if (!isLive(state) || !(isBetting || state.round?.phase === "locked")) return [line, reason];
  const allIn = allInWords(state);
  return [sentences(lastHandWords(state), allIn || line), reason || (allIn && line)];
}
