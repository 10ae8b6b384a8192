/** Why a command was refused, in words. @import {Frame} from "../client/types.js" */

import { _ } from "../lib/i18n.js";
import { chips } from "./money.js";

/** @param {Frame} refusal */
export function refusalText({ code, reason, limit, message }) {
  /** @type {Record<string, string>} */
  const reasons = {
    not_joined: _("Join with a nickname first."),
    betting_closed: _("Too late: no more bets."),
    below_minimum: _("The minimum is {limit}.", { limit: chips(limit ?? 0) }),
    above_maximum: _("The maximum is {limit}.", { limit: chips(limit ?? 0) }),
    insufficient_chips: _("You do not have enough chips."),
    not_your_turn: _("It is not your turn."),
    illegal_choice: _("Not with those cards: draw on 0 to 4, stand on 6 or 7."),
    rate_limited: _("Slow down a little, then try again."),
    refill_refused: _("You still have chips on a table."),
    not_allowed: _("That is not possible at this table now."),
    not_host: _("Only the host can do that."),
    table_full: _("The seats and the waiting list are full."),
    muted: _("You have been muted."),
    not_playing: _("You are watching, not playing."),
    one_hand_only: _("Bet on Player or Banker, not both. Clear to change sides."),
    hand_first: _("First bet at least {limit} on Player or Banker.", { limit: chips(limit ?? 0) }),
    too_few_players: _("A tournament needs at least two players."),
    not_broke: _("A rebuy is for a player who has run out of chips."),
    no_rebuy: _("There is no rebuy left to take."),
    cannot_back: _("You can only back someone who is still in."),
    teams_are_set: _("The host chooses the teams."),
    team_in_play: _("You can change teams between heats, or between games."),
    no_such_team: _("This table has no such team."),
    closed: _("This table is closed."),
  };
  return reasons[reason] ?? reasons[code] ?? message;
}
