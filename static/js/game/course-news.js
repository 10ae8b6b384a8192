/** What the room is told when a host finishes a game early, or starts it again. @import {State} from "../client/types.js" */

import { _ } from "../lib/i18n.js";

/** Makes a reader of the table that returns each change once, and otherwise nothing. */
export function courseNews() {
  /** @type {string | null | undefined} */
  let before;
  return (/** @type {State} */ { table }) => {
    const [was, now] = [before, table.ending];
    before = now;
    if (was === undefined || was === now) return "";
    if (now === "finish") return _("The host is ending the game after this hand.");
    if (now === "final") return _("The host has called the final. It comes after this heat.");
    if (now === "restart") return _("The host is starting the game again.");
    return was === "finish" && ["open", "paused"].includes(table.status) ? _("The game goes on after all.") : "";
  };
}
