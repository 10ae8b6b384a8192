/** Tells a phone who was drawn for a prize, just after the TV has. @import {View} from "../client/types.js" */

import { $, fill, isolated, watcher, withNames } from "../lib/dom.js";
import { inRow } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";
import { pin, toast } from "../table/notices/messages.js";
import { DRAW_MS } from "./ceremony.js";

/** @returns {View} */
export function prizesView() {
  /** @type {number | undefined} */
  let told;
  /** @type {{player: number, nickname: string}[]} */
  let draws = [];
  /** How many the TV is still rolling for. */
  let withheld = 0;
  const changed = watcher();
  function list() {
    const names = draws.slice(0, Math.max(draws.length - withheld, 0)).map(({ nickname }) => isolated(nickname));
    fill($("#podium-prizes"), ...(names.length ? withNames(_("Prizes: {names}", { names: inRow(names) })) : []));
  }
  return ({ standings, you, table }) => {
    draws = standings?.draws ?? [];
    for (const { player, nickname } of draws.slice(told ?? draws.length)) {
      const isOwn = player === you?.player;
      const words = isOwn
        ? _("You have been drawn for a prize!")
        : _("{nickname} wins a prize.", { nickname: isolated(nickname) });
      withheld++;
      const tell = () => [withheld--, list(), toast(words), isOwn && pin("announcement", withNames(words))];
      setTimeout(tell, table.screens ? DRAW_MS + 500 : 0);
    }
    told = draws.length;
    if (changed(draws)) list();
  };
}
