/** Tells a phone who was drawn for a prize, just after the TV has. @import {View} from "../client/types.js" */

import { isolated, withNames } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { pin, toast } from "../table/notices/messages.js";
import { DRAW_MS } from "./ceremony.js";

/** @returns {View} */
export function prizesView() {
  /** @type {number | undefined} */
  let told;
  return ({ standings, you, table }) => {
    const draws = standings?.draws ?? [];
    for (const { player, nickname } of draws.slice(told ?? draws.length)) {
      const isOwn = player === you?.player;
      const words = isOwn
        ? _("You have been drawn for a prize!")
        : _("{nickname} wins a prize.", { nickname: isolated(nickname) });
      setTimeout(
        () => [toast(words), isOwn && pin("announcement", withNames(words))],
        table.screens ? DRAW_MS + 500 : 0,
      );
    }
    told = draws.length;
  };
}
