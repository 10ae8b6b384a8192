/** Tells a player at once of their own rebuy or late entry. The room hears later, in a batch. @import {View} from "../client/types.js" */

import { chips } from "../game/money.js";
import { _ } from "../lib/i18n.js";
import { toast } from "../table/notices/messages.js";

/** @returns {View} */
export function ownEntryView() {
  /** @type {"late" | "broke" | null} */
  let sidelined = null;
  let isStarting = false; // an entrant's first place follows the step that starts the party
  return ({ you, party, evening }, frame) => {
    if (evening) return; // where everyone gets new chips, and a late entry is one's own doing
    if (frame.type === "place" && !frame.out && sidelined) {
      const values = { amount: chips(frame.chips) };
      toast(
        sidelined === "broke" ? _("You are back in, with {amount}.", values) : _("You are in, with {amount}.", values),
      );
    }
    if (frame.call?.code === "tournament_starts" && frame.type === "tournament") isStarting = Boolean(you?.playing);
    if (you?.place) [isStarting, sidelined] = [false, you.place.out === "broke" ? "broke" : null];
    else sidelined = party && !isStarting ? "late" : null;
  };
}
