/** Before the start: what is to be played, and everyone's name as they arrive. @import {Show} from "./show.js" @import {State, View} from "../client/types.js" */

import { nextGameWords } from "../game/club.js";
import { $, h, setText, watcher } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { arrivalsPage } from "./lesson.js";
import { pageOf, personItem, rearrange } from "./people.js";

/** How many fit at each size. */
const SIZES = { few: 8, some: 24, many: 45 };
/** In a crowd the latest stay in view, and the others take turns. */
const LATEST = 10;

/** @param {State} state */
function billing(state) {
  const { table } = state;
  if (table.club) return nextGameWords(state);
  if (!table.format_traits.ends) return _("Open table");
  if (table.heats)
    return ngettext(
      "A heat and a final · {minutes} minutes",
      "About {count} heats and a final · {minutes} minutes",
      table.heats,
      table,
    );
  const kind = table.format_traits.has_field ? _("Party tournament") : _("Tournament");
  const length = table.minutes && ngettext("about a minute", "about {count} minutes", table.minutes);
  return [kind, ngettext("{count} hand", "{count} hands", table.tournament_rounds), length].filter(Boolean).join(" · ");
}

/** @param {Show} show @returns {View} */
export function arrivalsView(show) {
  const [list, changed] = [$("#gathering ul"), watcher()];
  return (state) => {
    const all = show.act === "waiting" ? show.rows : [];
    const count = all.length;
    const shown =
      count > SIZES.many
        ? [...pageOf(all.slice(0, -LATEST), SIZES.many - LATEST, arrivalsPage(show)), ...all.slice(-LATEST)]
        : all;
    if (!changed(shown, count, billing(state))) return;
    setText($("#billing"), billing(state));
    const counted = ngettext("{count} player is in", "{count} are in", count);
    setText($("#gathering h2"), count ? counted : _("Who will be first?"));
    list.className = `people ${Object.entries(SIZES).find(([, most]) => count <= most)?.[0] ?? "many"}`;
    const empty = Array.from({ length: Math.max(SIZES.few - count, 0) }, (_empty, at) =>
      h("li", { class: "vacant", "data-player": -count - at, "aria-hidden": "true" }),
    );
    rearrange(list, [...shown.map((person) => personItem(person)), ...empty]);
    // While the lesson has the cloth, whoever has just scanned the code still sees that they are in.
    rearrange(
      $("#just-in"),
      all.slice(-1).map((person) => personItem(person)),
    );
    list.children[shown.length - 1]?.classList.add("latest");
  };
}
