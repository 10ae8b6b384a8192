/** The panel's first pane: the next step of the evening, announcements and its switches. @import {HostCommands} from "./commands.js" @import {Roster} from "./roster.js" @import {State, View} from "../client/types.js" */

import { finalTime, isBeforeFinal, isInBreak } from "../game/evening.js";
import { runsTable } from "../game/roles.js";
import { styleTraitsOf } from "../game/traits.js";
import { $, button, h, setText, watcher } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { hidesPlaces } from "../standings/result.js";
import { playAgainQuestion } from "./play-again.js";
import { redraw } from "./redraw.js";
import { startLabel } from "./start-button.js";

/** @param {State} state @param {number} players */
function statusText(state, players) {
  const { table, party, evening } = state;
  if (evening && ["open", "paused"].includes(table.status) && isBeforeFinal(state))
    return [_("Heat {heat} of {heats}", evening), finalTime(state) || _("The clock is stopped.")].join(" · ");
  if (table.heats && table.status === "waiting")
    return ngettext(
      "Players so far: {players}. A heat and a final, within {minutes} min.",
      "Players so far: {players}. About {count} heats and a final, within {minutes} min.",
      table.heats,
      { ...table, players },
    );
  if (table.ending)
    return table.ending === "finish"
      ? _("The game ends after this hand.")
      : _("The game starts again once this hand is over.");
  const hands = party?.hands ?? table.tournament_rounds;
  /** @type {Record<string, string>} */
  const texts = {
    waiting: table.minutes
      ? ngettext(
          "Players so far: {players}. {count} hand, about {minutes} min.",
          "Players so far: {players}. {count} hands, about {minutes} min.",
          hands,
          { players, minutes: table.minutes },
        )
      : _("Players so far: {players}.", { players }),
    open: party
      ? _("Hands played: {played} of {hands}. Still in: {players}.", {
          played: party.played,
          hands,
          players: party.still_in,
        })
      : _("The table is dealing."),
    paused: _("The table is paused."),
    finished: _("The tournament is over, and its result is kept."),
    closed: _("The table is closed."),
  };
  return texts[table.status];
}

/** @param {HostCommands} commands @param {State} state */
function nextStep(commands, state) {
  const { status, paused_by_operator } = state.table;
  if (paused_by_operator) return button(_("Paused by the operator"), () => {}, { disabled: true });
  /** @type {Record<string, string[]>} */
  const steps = {
    waiting: [startLabel(state.table), "start"],
    open: [isInBreak(state) ? _("Hold the break") : _("Pause after this round"), "pause"],
    paused: [_("Resume"), "resume"],
    finished: [_("Play again"), "play_again"],
  };
  const question = status === "finished" ? playAgainQuestion(state) : undefined;
  const [label, action] = steps[status] ?? [];
  return Boolean(label) && commands.control(label, action, { question, attributes: { class: "primary" } });
}

/** @param {HostCommands} commands @param {State} state */
const skipBreak = (commands, state) =>
  isInBreak(state) &&
  state.table.status === "open" &&
  commands.control(_("Skip the break"), "skip_break", { attributes: { class: "whole" } });

/** @param {HostCommands} commands @param {State} state */
function changesOfCourse(commands, state) {
  const { status, ending, paused_by_operator } = state.table;
  if (status === "finished")
    return [
      commands.control(_("Draw a prize"), "draw_prize", {
        attributes: { class: "whole", disabled: hidesPlaces(state) },
      }),
    ];
  if (!["open", "paused"].includes(status) || ending === "restart") return [];
  const [label, question] = isBeforeFinal(state)
    ? [_("Call the final"), _("Go to the final, with no further heat?")]
    : [_("Finish after this hand"), _("End the game after this hand, and keep the result?")];
  return [
    ending
      ? commands.control(_("Play on after all"), "finish", { fields: { on: false } })
      : commands.control(label, "finish", { question, fields: { to_final: isBeforeFinal(state) } }),
    !paused_by_operator &&
      commands.control(_("Start again"), "restart", {
        question: _("Abandon this game, with no result, and give everyone a full stack?"),
      }),
    skipBreak(commands, state), // last, so that nothing slides under the finger when it goes
  ];
}

/** @param {HostCommands} commands @param {Roster} roster @returns {View} */
export function eveningView(commands, roster) {
  const announcement = /** @type {HTMLInputElement} */ ($("#announcement"));
  const pinIt = /** @type {HTMLInputElement} */ ($("#pin-it"));
  const [close, changed] = [$("[data-host=close]"), watcher()];
  $("#announce").addEventListener("submit", (event) => {
    event.preventDefault();
    commands.send("announce", { text: announcement.value, pin: pinIt.checked });
  });
  close.addEventListener("click", () => confirm(_("Close this table for good?")) && commands.send("close"));

  return (state, frame) => {
    const { table, you } = state;
    const { type, command } = frame;
    if (type === "ack" && command?.action === "announce" && announcement.value === command.text)
      announcement.value = "";
    setText($("#host-status"), statusText(state, roster.members.filter((member) => !member.sits_out).length));
    const sitsOut = Boolean(you?.sits_out);
    if (!changed(table, you?.player, sitsOut, state.evening?.stage, hidesPlaces(state))) return;
    const isHost = table.host === you?.player;
    $("[data-until-closed]").hidden = $("#host-tabs").hidden = table.status === "closed";
    close.hidden = !isHost || table.status === "closed";
    redraw($("#host-controls"), nextStep(commands, state));
    redraw($("#change-course"), ...changesOfCourse(commands, state));
    const onBreakScreen = runsTable(state) && isInBreak(state);
    redraw(
      $("#break-controls"),
      onBreakScreen && nextStep(commands, state),
      onBreakScreen && skipBreak(commands, state),
    );
    $("#pinned-now").hidden = !table.pinned;
    redraw($("#pinned-now"), h("bdi", {}, table.pinned), commands.control(_("Unpin"), "unpin"));
    const sitOut = commands.toggle(_("I am not playing"), sitsOut, "sit_out", { on: !sitsOut });
    // A switch is too easily brushed for something that gives up a place. The menu has Withdraw, which asks first.
    sitOut.disabled = table.format_traits.ends && !table.heats && !["waiting", "finished"].includes(table.status);
    const dealing = isHost ? _("Deal each card myself") : _("The host deals each card");
    const [{ host_deals }, squeezes] = [table.terms, table.terms.host_squeeze_ms > 0];
    const { house_banked, squeezed } = styleTraitsOf(state);
    const question = squeezed || squeezes ? undefined : _("The cards will be dealt face down, as big baccarat. Go on?");
    redraw(
      $("#host-switches"),
      !table.heats && commands.toggle(dealing, host_deals, host_deals ? "step_off" : "step_on"),
      isHost &&
        house_banked &&
        !table.practice &&
        commands.toggle(_("Squeeze the cards myself"), squeezes, "squeeze", { on: !squeezes }, question),
      sitOut,
    );
  };
}
