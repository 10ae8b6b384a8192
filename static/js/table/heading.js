/** What the whole page's look depends on, and the title bar. @import {View} from "../client/types.js" */

import { termsOf } from "../client/store.js";
import { isBeforeFinal } from "../game/evening.js";
import { chips } from "../game/money.js";
import { tableName } from "../game/table-names.js";
import { styleTraitsOf } from "../game/traits.js";
import { $, fill, h, setText, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { hasResult, hidesPlaces } from "../standings/result.js";

/** @returns {View} */
export function tableHeadingView() {
  const [title, details, logo, changed] = [$("#table-name"), $("#table-details"), $("#logo"), watcher()];
  return (state) => {
    const [{ table, round, standings, present }, terms, traits] = [state, termsOf(state), styleTraitsOf(state)];
    setText($("#head-count"), _("{players} at the table · {spectators} watching", present));
    document.body.classList.toggle("suspense", hidesPlaces(state));
    document.body.classList.toggle("has-result", hasResult(state));
    document.body.classList.toggle("no-roads", table.format_traits.has_field && !state.roads.beads.length);
    const minimum = state.party?.minimum ?? terms.minimum;
    if (!changed(table, round?.id, round?.phase, standings?.played, minimum, state.evening)) return;
    logo.hidden = !table.logo;
    if (table.logo) logo.setAttribute("src", table.logo);
    document.body.toggleAttribute("data-has-field", table.format_traits.has_field);
    document.body.toggleAttribute("data-seated", traits.seated);
    document.body.toggleAttribute("data-house-banked", traits.house_banked);
    Object.assign(document.body.dataset, { phase: round?.phase ?? "none", style: terms.style, status: table.status });
    setText(title, tableName(table));
    if (round) setText($("#round-number"), _("Round #{round}", { round: String(round.id) }));
    if (state.evening)
      return void fill(
        details,
        h("span", {}, isBeforeFinal(state) ? _("Heat {heat} of {heats}", state.evening) : _("The final")),
      );
    if (terms.compulsory) return void fill(details, h("span", {}, _("{minimum} and up", { minimum: chips(minimum) })));
    const limits = _("{minimum} to {maximum}", { minimum: chips(terms.minimum), maximum: chips(terms.maximum) });
    const progress =
      table.format_traits.ends &&
      _("{played} of {rounds} played", { played: standings?.played ?? 0, rounds: table.tournament_rounds });
    fill(details, progress && h("span", {}, progress), " ", h("span", {}, limits));
  };
}
