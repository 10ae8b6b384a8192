/** Play again and the prize draw, on the podium and in the tray. @import {HostCommands} from "./commands.js" @import {State, View} from "../client/types.js" */

import { mayGoOn, runsTable } from "../game/roles.js";
import { $, $$ } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { hidesPlaces } from "../standings/result.js";

/** @param {State} state */
export const playAgainQuestion = ({ table }) =>
  table.format_traits.has_heats
    ? _("Start a new game? This evening's prize draw ends, and its report stays.")
    : undefined;

/** @param {HostCommands} commands @returns {View} */
export function playAgainView(commands) {
  const buttons = /** @type {HTMLButtonElement[]} */ ($$("[data-plays-again]"));
  for (const button of buttons)
    button.addEventListener("click", () => {
      const question = commands.app.state && playAgainQuestion(commands.app.state);
      if (!question || confirm(question)) commands.send("play_again");
    });
  const draw = /** @type {HTMLButtonElement} */ ($("#draw-prize"));
  draw.addEventListener("click", () => commands.send("draw_prize"));
  return (state) => {
    [draw.hidden, draw.disabled] = [
      state.table.status !== "finished" || !runsTable(state) || state.table.practice,
      hidesPlaces(state),
    ];
    for (const button of buttons) {
      button.hidden = state.table.status !== "finished" || !mayGoOn(state);
      button.disabled = hidesPlaces(state); // it would cut the ceremony short
    }
  };
}
