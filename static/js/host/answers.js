/** What a host is told of each command: that it was done, or why not. @import {App} from "../client/app.js" @import {Frame, View} from "../client/types.js" */

import { chips } from "../game/money.js";
import { refusalText } from "../game/refusals.js";
import { $, $$, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { toast } from "../table/notices/messages.js";

/** The actions that come from a form, which has a place for their problems. @type {Record<string, string>} */
const FORMS = {
  configure: "#host-terms",
  top_up: "#top-up",
  pair_tv: "#pair-tv",
  rename: "#rename",
  next_game: "#next-game",
  set_teams: "#teams-form",
};

/** @param {Frame} refusal */
function problemText(refusal) {
  const limit = chips(refusal.limit ?? 0);
  /** @type {Record<string, string>} */
  const reasons = {
    minimum_above_stack: _("The minimum cannot be above the starting stack of {limit}.", { limit }),
    club_needs_end: _("A club's game needs an end, so that it has a winner."),
    maximum_below_minimum: _("The maximum cannot be below the minimum."),
    maximum_too_high: _("The maximum can be {limit} at most.", { limit }),
    party_limits: _("A party tournament sets its own limits."),
    announcement_length: _("An announcement has 1 to 300 characters."),
    wrong_tv_code: _("No TV is showing that code. Check it on the TV."),
    too_many_guesses: _("Too many wrong codes. Try again in 15 minutes."),
    too_many_screens: _("This table has all the TVs that it can take."),
    too_many_cohosts: _("This table has all the co-hosts that it can take."),
    too_many_computers: _("No more computers can be added just now."),
    no_such_member: _("They are no longer at this table."),
    no_such_line: _("That line is already gone."),
    outranked: _("A co-host cannot do that to the host or to another co-host."),
    cannot_host: _("That player cannot host."),
    closed: _("The table is closed."),
    paused_by_operator: _("Paused by the operator"),
    name_taken: _("Someone at this table has that name. Try another."),
    name_rude: _("That name could offend someone. Try another."),
    name_empty: _("Choose a nickname that others can see."),
    name_long: _("A nickname can have 24 characters at most."),
    name_reserved: _("That name belongs to a computer player. Try another."),
    team_rude: _("That name could offend someone. Try another."),
    team_long: _("A team's name can have 24 characters at most."),
    team_many: _("A table can have 50 teams at most."),
    teams_in_play: _("During a game, teams can only be added at the end."),
    minutes: _("An evening lasts 5 to 240 minutes."),
    no_break: _("The break is already over."),
    no_tickets: _("Everyone who played has been drawn."),
    no_such_request: _("That request has lapsed, or has been answered."),
    no_game: _("No game is in play."),
    restarting: _("The game starts again once this hand is over."),
    needs_house_bank: _("Chemin de Fer needs an open table or a simple tournament."),
    hands: _("A party tournament has 4 to 500 hands, and a simple one 1 to 500."),
    already_in: _("They are already in the tournament."),
    too_late: _("It is too late to join this tournament."),
    not_broke: _("A rebuy is for a player who has run out of chips."),
    no_rebuy: _("The time for rebuys is over."),
    too_few_players: _("A tournament needs at least two players. Invite someone, or add a computer."),
  };
  return reasons[refusal.reason ?? refusal.code] ?? refusalText(refusal);
}

/** @param {string} action @param {string} text */
export function showProblem(action, text) {
  const place = FORMS[action] ? $(`${FORMS[action]} .problem`) : null;
  if (place?.parentElement?.offsetParent) setText(place, text);
  else toast(text);
}

export function clearProblems() {
  for (const place of $$("#host .problem")) setText(place, "");
}

/** @param {App} app @returns {View} */
export function answersView(app) {
  /** @type {Record<string, string>} */
  const done = {
    configure: _("Saved. It applies from the next round."),
    announce: _("Announced."),
    next_game: _("Saved."),
    set_teams: _("Saved."),
    rename: _("The name is changed on every screen."),
    hide_name: _("The name is changed on every screen."),
    pair_tv: _("The TV is paired."),
    replace_invitation: _("There is a new link and a new code."),
  };
  return (_state, frame) => {
    // The page's own banner is behind the panel.
    const { pending, overdue } = app.socket;
    $("#host-unanswered").hidden = ![...overdue].some((id) => pending.get(id)?.type === "host");
    if (frame.command?.type !== "host") return;
    if (frame.type === "sent") clearProblems();
    if (frame.type === "refused") showProblem(frame.command.action, problemText(frame));
    if (frame.type === "ack" && done[frame.command.action]) toast(done[frame.command.action]);
  };
}
