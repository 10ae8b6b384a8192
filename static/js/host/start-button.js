/** Start or Resume, in the tray's place while no round is in play. @import {HostCommands} from "./commands.js" @import {State, View} from "../client/types.js" */

import { nextGameWords } from "../game/club.js";
import { mayGoOn, runsTable } from "../game/roles.js";
import { styleTraitsOf } from "../game/traits.js";
import { $, setText, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { AFTER_CHANGE_MS, AFTER_TAP_MS, settle } from "../lib/settle.js";
import { placeOf } from "../tray/seat.js";

/** @param {State["table"]} table */
export function startLabel({ format_traits: traits, club }) {
  if (club) return _("Start a game now");
  if (traits.has_heats) return _("Start the evening");
  return traits.ends ? _("Start the tournament") : _("Start the game");
}

/** @param {HostCommands} commands @returns {View} */
export function startButtonView(commands) {
  const [box, start, changed] = [$("#starter"), $("#start"), watcher()];
  start.addEventListener("click", () => commands.send("start"));
  // The tray's own seat buttons are under this box.
  const seat = $("#starter-seat");
  let seatCommand = "sit";
  seat.addEventListener("click", () => {
    if (!commands.app.awaits(seatCommand)) commands.app.send(seatCommand);
    settle(seat, AFTER_TAP_MS);
  });
  return (state) => {
    const { table, you, round } = state;
    const { seated, inLine, full } = placeOf(state);
    seatCommand = seated || inLine ? "leave" : "sit";
    seat.hidden = !styleTraitsOf(state).seated || !you?.playing;
    if (seatCommand === "sit") setText(seat, full ? _("Wait for a seat") : _("Take a seat"));
    else setText(seat, inLine ? _("Stop waiting") : _("Leave the seat"));
    const inPlay = round && !["result", "cancelled"].includes(round.phase);
    const stopped = ["waiting", "paused"].includes(table.status) && !table.paused_by_operator && !inPlay;
    const [hosts, waiting] = [runsTable(state), table.status === "waiting"];
    const shown = stopped && mayGoOn(state);
    if (!changed(shown, hosts, waiting, table.format_traits, nextGameWords(state))) return;
    box.hidden = !shown;
    $(".dock").classList.toggle("starting", shown);
    settle($(".dock"), AFTER_CHANGE_MS);
    setText(start, waiting ? startLabel(table) : _("Resume"));
    const forHosts = waiting ? nextGameWords(state) || _("Start when everyone is in.") : _("The table is paused.");
    setText($("p", box), hosts ? forHosts : _("The host is away, so anyone may go on."));
  };
}
