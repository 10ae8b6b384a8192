/** For someone who cannot meet the minimum: why, and a refill or a table that they can afford. @import {App} from "../client/app.js" @import {State, View} from "../client/types.js" */

import { chips } from "../game/money.js";
import { tableName } from "../game/table-names.js";
import { ordinal } from "../game/words.js";
import { TRAITS } from "../generated/game.js";
import { $, button, fill, h, setText, watcher } from "../lib/dom.js";
import { fetchJson } from "../lib/fetch-json.js";
import { sentences } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";
import { hidesPlaces } from "../standings/result.js";
import { fundsOf, limitsOf } from "./funds.js";

/** @typedef {{slug: string, name: string, style: string, minimum: number, status: string}} Listed */

/** @param {App} app */
export const refillButton = (app) =>
  button(_("Take a refill"), () => app.awaits("refill") || app.send("refill"), {
    class: "primary",
    "data-action": "refill",
  });

/** The lowest minimum, and by choice a table where one can bet without waiting for a seat. @param {number} balance */
async function affordableTable(balance) {
  /** @type {Listed[]} */
  const tables = (await fetchJson("/api/tables/"))?.tables ?? [];
  const seated = (/** @type {Listed} */ { style }) => Number(TRAITS[style].seated);
  return tables
    .filter(({ status, minimum }) => status === "open" && minimum <= balance)
    .sort((a, b) => seated(a) - seated(b) || a.minimum - b.minimum)[0];
}

/** For a tournament that is not a party. @param {State} state */
export function outOfTournament(state) {
  const { standings, you } = state;
  const place = !hidesPlaces(state) && standings?.rows.find(({ player }) => player === you?.player)?.place;
  const out = _("You are out of the tournament: too few chips to bet.");
  return sentences(out, place && _("You are {place} for now.", { place: ordinal(place) }));
}

/** @param {State} state @param {number} balance */
function explanation(state, balance) {
  const [{ minimum }, next] = [limitsOf(state), state.table.terms.minimum];
  if (balance >= next && next < minimum)
    return _("The minimum drops to {minimum} next round.", { minimum: chips(next) });
  if (state.table.format_traits.ends) return outOfTournament(state);
  if (!balance) return _("You are out of chips.");
  return _("You have {balance}, and this table's minimum is {minimum}.", {
    balance: chips(balance),
    minimum: chips(minimum),
  });
}

/** @param {App} app @returns {View} */
export function shortfallView(app) {
  const [note, offer, changed] = [$(".for-broke .note"), $(".for-broke .actions"), watcher()];
  let asked = 0;

  /** @param {number} balance */
  async function offerAnotherTable(balance) {
    const asking = asked;
    const table = await affordableTable(balance);
    if (asking !== asked) return;
    if (!table) return fill(offer, h("a", { class: "button", href: "/" }, _("Lobby")));
    const label = [
      h("bdi", { translate: "no" }, tableName(table)),
      h("small", {}, _("minimum {minimum}", { minimum: chips(table.minimum) })),
    ];
    return fill(offer, h("a", { class: "button primary elsewhere", href: `/t/${table.slug}/` }, ...label));
  }

  return (state) => {
    const { short, balance, refillable } = fundsOf(app, state);
    const { table, you } = state;
    if (you && short) setText(note, explanation(state, balance));
    if (!changed(you && short && [balance, you.refill_below, limitsOf(state).minimum, table.terms.minimum])) return;
    asked++;
    fill(offer);
    if (!you || !short) return;
    if (refillable) fill(offer, refillButton(app));
    else if (balance >= table.terms.minimum) return;
    else if (!table.private) offerAnotherTable(balance);
    else
      fill(
        offer,
        h(
          "p",
          {},
          table.format_traits.ends ? _("A tournament has no refills.") : _("The host can give you more chips."),
        ),
      );
  };
}
