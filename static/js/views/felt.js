/** What the whole page's look depends on, the title bar, and the shoe. @import {View} from "../types.js" */

import { $, fill, h, setText, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { chips } from "../money.js";
import { termsOf } from "../store.js";

/** @returns {View} */
export function feltView() {
  const [title, details, left, changed] = [$("#table-name"), $("#table-details"), $("#cards-left"), watcher()];
  return (state) => {
    const { table, round, shoe_info, standings } = state;
    const terms = termsOf(state);
    const dealt = round && !round.result ? round.cards.length + round.face_down.length : 0;
    setText(left, shoe_info ? String(shoe_info.cards_left - dealt) : "");
    if (!changed(table, round?.id, round?.phase, shoe_info?.id, standings?.played)) return;
    Object.assign(document.body.dataset, { phase: round?.phase ?? "none", style: terms.style, status: table.status });
    setText(title, table.name);
    const limits = _("{minimum} to {maximum}", { minimum: chips(terms.minimum), maximum: chips(terms.maximum) });
    const place = round && _("shoe {shoe}, hand {number}", { shoe: shoe_info?.serial, number: round.number });
    const progress =
      table.tournament_rounds > 0 &&
      _("{played} of {rounds} rounds played", { played: standings?.played ?? 0, rounds: table.tournament_rounds });
    const where = round ? [` · #${round.id} · `, h("a", { href: `/shoes/${round.shoe}/` }, place)] : [];
    fill(details, ...(progress ? [progress, " · ", limits] : [limits, ...where]));
  };
}
