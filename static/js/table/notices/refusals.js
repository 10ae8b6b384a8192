/** Tells a player of a command that was refused or lost. @import {Frame, View} from "../../client/types.js" */

import { refusalText } from "../../game/refusals.js";
import { withNames } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { pin, toast } from "./messages.js";
import { commandNames, isPlayers, tooLateText } from "./unconfirmed.js";

/** A refusal is a passing message, unless it comes so late that the player thought the thing done. @returns {View} */
export function refusalsView() {
  /** @type {Frame[]} */
  let tooLate = [];
  /** @type {HTMLElement | undefined} */
  let notice;
  return (_state, { type, command, code, reason, limit, message, overdue }) => {
    if (!isPlayers(command)) return;
    if (type === "unanswered") {
      pin("lost", withNames(_("May not have reached the table: {commands}.", { commands: commandNames([command]) })));
    } else if (type === "refused" && overdue && ["betting_closed", "not_your_turn"].includes(code)) {
      tooLate = [...(notice?.isConnected ? tooLate : []), command];
      notice?.remove();
      notice = pin("lost", withNames(tooLateText(tooLate)));
    } else if (type === "refused" && command.type !== "host")
      toast(
        refusalText({
          code,
          reason: command.type === "back" && code === "not_allowed" ? "cannot_back" : reason,
          limit,
          message,
        }),
      );
    else if (type === "ack" && !overdue && "round" in command) notice?.remove();
  };
}
