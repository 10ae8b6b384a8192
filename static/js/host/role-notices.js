/** Tells people of a change in their role, and of a host's links for lost guests. @import {View} from "../client/types.js" */

import { roleOf } from "../game/roles.js";
import { isolated, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/memory.js";
import { pin, toast } from "../table/notices/messages.js";

/** @returns {View} */
export function roleNoticesView() {
  const changed = watcher();
  const roles = {
    host: _("You are now the host. The crown opens your controls."),
    cohost: _("You are now a co-host. The crown opens your controls."),
    guest: _("You no longer run this table."),
  };
  /** @type {HTMLElement | undefined} */
  let notice;
  return ({ table, you }, frame) => {
    if (frame.type === "recovery") {
      const named = { nickname: isolated(frame.nickname) };
      if (frame.used) toast(_("{nickname} is back, in another browser.", named));
      else if (frame.player !== you?.player) toast(_("The host made a link for {nickname} to get back in.", named));
      else
        pin("announcement", [
          _("The host made a link to your place. If it is used, your place moves to that browser."),
        ]);
    }
    if (!you || !table.private) return;
    const [place, role] = [`${table.slug} ${you.player}`, roleOf(table, you.player)];
    if (!changed(place, role)) return;
    // Remembered, so that someone whose page was closed at the time is told as well.
    const before = recall("role", { place: "", role });
    remember("role", { place, role });
    if (before.place === place ? before.role === role : role !== "cohost") return;
    notice?.remove();
    if (role === "guest") toast(roles.guest);
    else notice = pin("announcement", [roles[role]]);
  };
}
