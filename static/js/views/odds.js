/** The exact odds for the cards left. They are fetched only while the panel is open. @import {App} from "../app.js" @import {View} from "../types.js" */

import { $, dialog, fetchJson, fill, h, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { termsOf } from "../store.js";
import { NAMES, paysText } from "../words.js";

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(2).replace("-", "−")}%`;

/** @param {App} app @returns {View} */
export function oddsView(app) {
  async function load() {
    const odds = await fetchJson(`/api/tables/${app.slug}/odds/`);
    setText(
      $("#odds-note"),
      odds
        ? _("Exact, for the {cards} cards not yet seen when this round opened.", odds)
        : _("The odds could not be loaded."),
    );
    if (!odds || !app.state) return;
    const terms = termsOf(app.state);
    const rows = Object.entries(odds.spots).map(([spot, { win, edge }]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, NAMES[spot]),
        h("td", {}, paysText(spot, terms)),
        h("td", {}, percent(win)),
        h("td", { class: edge < 0 && "up" }, percent(edge)),
      ),
    );
    fill($("#odds tbody"), ...rows);
  }
  $("#odds").addEventListener("opened", load);
  return (_state, frame) => {
    if (frame.type === "betting" && dialog("#odds").open) load();
  };
}
