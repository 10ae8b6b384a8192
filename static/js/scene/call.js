/** What the dealer says, or why the table is still. Screen readers hear it through a live region. @import {State, View} from "../client/types.js" */

import { isLive, myTurn } from "../client/store.js";
import { callWords, questionWords } from "../game/calls.js";
import { isGathering, nextGameWords } from "../game/club.js";
import { longStreak, withOccasion } from "../game/occasions.js";
import { styleTraitsOf } from "../game/traits.js";
import { $, fill, isolated, watcher, withNames } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { partyWords } from "../party/calls.js";
import { isAbandoned } from "../standings/result.js";
import { planWatcher } from "./stage.js";

/** @param {object} result */
const resultLine = (result) => callWords({ code: "result", ...result })[0];

/** @param {State} state @returns {[string, string?]} */
export function wordsFor(state) {
  const { table, round, you } = state;
  const [line, reason] = withOccasion(state, partyWords(state) ?? callWords(state.call));
  if (!isLive(state)) {
    if (isAbandoned(state))
      return [_("This table is closed."), _("The tournament was not finished, so it has no result.")];
    if (table.club && table.status === "waiting")
      return [
        isGathering(state) ? _("The game is about to begin.") : _("No game is on just now."),
        nextGameWords(state),
      ];
    const isEvening = table.format_traits.has_heats;
    /** @type {Record<string, [string, string]>} */
    const still = {
      paused: [_("The table is paused."), _("Play goes on when it is resumed.")],
      waiting: [
        isEvening ? _("The evening is about to begin.") : _("The tournament is about to begin."),
        _("The host starts it when everyone is in."),
      ],
      finished: [isEvening ? _("The evening is over.") : _("The tournament is over."), ""],
      closed: [
        _("This table is closed."),
        table.practice
          ? _("It opens again when its host chooses this game in the lobby.")
          : _("There are other tables in the lobby."),
      ],
    };
    if (table.status in still)
      return [still[table.status][0], round?.result ? resultLine(round.result) : still[table.status][1]];
  }
  if (table.status === "closed" && !myTurn(state)) return [line, _("The table closes after this hand.")];
  if (round?.turn?.options.includes("deal")) {
    return [
      line,
      reason ||
        (myTurn(state)
          ? _("You deal the next card.")
          : _("{nickname} deals the next card.", { nickname: isolated(round.turn.nickname) })),
    ];
  }
  if (myTurn(state) && state.call?.code.startsWith("ask_")) return questionWords(state.call);
  if (state.call?.code === "place_bets" && !reason) {
    if (table.status === "paused") return [line, _("The table pauses after this round.")];
    if (you?.ready) return [line, _("You are ready. Waiting for the others.")];
    if (you?.playing && !you.last) return [line, _("Pick a chip, then tap a spot.")];
    const streak = longStreak(state);
    return [line, streak ? _("{hand} has won {count} in a row.", streak) : _("Which hand will be closer to 9?")];
  }
  if (state.call?.code === "new_shoe" && !you?.last && !state.roads.beads.length && state.shoe_info?.serial === 1)
    return [_("Welcome. The hand closest to 9 wins."), `${line} ${reason}`];
  if (line) return [line, reason];
  return [
    _("Welcome to the table."),
    styleTraitsOf(state).seated ? _("Take a seat to begin.") : _("Which hand will be closer to 9?"),
  ];
}

/** The box never grows, so a long call is set smaller. @param {HTMLElement} box */
function fit(box) {
  for (let size = 100; size >= 50; size -= 7) {
    box.style.setProperty("--fit", String(size / 100));
    if (box.scrollHeight <= box.clientHeight) return;
  }
}

/** @returns {View} */
export function callView(choose = wordsFor) {
  const [line, reason, changed, replanned] = [$("#call-line"), $("#call-reason"), watcher(), planWatcher()];
  return (state) => {
    const words = choose(state);
    if (![changed(words), replanned()].includes(true)) return;
    fill(line, ...withNames(words[0]));
    fill(reason, ...withNames(words[1] ?? ""));
    fit($(".call"));
  };
}
