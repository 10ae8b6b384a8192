/** The spots on the felt, with this player's chips and everyone's totals. @import {App} from "../app.js" @import {Terms, View} from "../types.js" */

import { chip } from "../art/chips.js";
import { $, afterPaint, button, fill, h, setText, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { chips, shortChips } from "../money.js";
import { sum, termsOf } from "../store.js";
import { NAMES, paysText } from "../words.js";
import { fly } from "./flights.js";

const ALWAYS_ON_FELT = ["player_pair", "player", "tie", "banker", "banker_pair"];

/** @param {App} app @param {(spot: string) => void} onTap @returns {View} */
export function spotsView(app, onTap) {
  const [felt, extras, termsChanged] = [$("#spots"), $("#extra-spots"), watcher()];
  /** @type {Map<string, {element: HTMLElement, mine: HTMLElement, crowd: HTMLElement, changed: ReturnType<typeof watcher>}>} */
  const spots = new Map();
  const more = button("", () => showExtras(more.ariaExpanded !== "true"), {
    class: "more",
    "aria-expanded": "false",
    "aria-controls": "extra-spots",
  });

  /** On a phone the other side bets open over the place of the cards, which is empty while betting. @param {boolean} open */
  function showExtras(open) {
    more.ariaExpanded = String(open);
    document.body.classList.toggle("extras-open", open);
  }

  /** @param {Terms} terms */
  function lay(terms) {
    spots.clear();
    /** @param {string} spot */
    const make = (spot) => {
      const [mine, crowd] = [h("span", { class: "mine" }), h("span", { class: "crowd" })];
      const attributes = { type: "button", class: `spot ${spot}`, "data-spot": spot, onclick: () => onTap(spot) };
      const element = h(
        "button",
        attributes,
        h("span", { class: "name" }, NAMES[spot]),
        h("span", { class: "pays" }, paysText(spot, terms)),
        mine,
        crowd,
      );
      spots.set(spot, { element, mine, crowd, changed: watcher() });
      return element;
    };
    const others = terms.side_bets.filter((spot) => !ALWAYS_ON_FELT.includes(spot));
    const main = ALWAYS_ON_FELT.filter((spot) => !spot.endsWith("pair") || terms.side_bets.includes(spot));
    fill(felt, ...main.map(make), others.length > 0 && more);
    fill(extras, ...others.map(make));
  }

  return (state, frame) => {
    const [terms, { round }] = [termsOf(state), state];
    if (termsChanged(terms.side_bets, terms.commission, terms.tie_pays)) lay(terms);
    const { stakes } = app.expected;
    const totals = state.stakes.round === round?.id ? state.stakes.totals : {};
    const open = round?.phase === "betting" && app.isOpen;
    if (frame.type === "locked") showExtras(false);
    for (const [spot, { element, mine, crowd, changed }] of spots) {
      const won = round?.result?.winning_spots.includes(spot) ?? false;
      if (!changed(stakes[spot], totals[spot], open, won)) continue;
      fill(mine, stakes[spot] > 0 && chip(stakes[spot]));
      mine.title = stakes[spot] ? chips(stakes[spot]) : "";
      const { amount, bettors } = totals[spot] ?? {};
      fill(
        crowd,
        amount && shortChips(amount),
        amount && h("span", {}, ` · ${bettors === 1 ? _("1 bettor") : _("{bettors} bettors", { bettors })}`),
      );
      element.ariaDisabled = String(!open);
      element.classList.toggle("won", won);
    }
    const hidden = sum(stakes) - ALWAYS_ON_FELT.reduce((all, spot) => all + (stakes[spot] ?? 0), 0);
    setText(more, hidden ? `${_("Side bets")} ●\u00a0${shortChips(hidden)}` : _("Side bets"));

    const [purse, house] = [document.querySelector("#balance"), $("#call-line")];
    if (frame.type === "settled") {
      for (const [spot, stake] of Object.entries(frame.stakes)) {
        fly(stake, spots.get(spot)?.element, frame.returns[spot] ? purse : house, 700, 700);
      }
    } else if (frame.command?.type === "bet" && frame.type !== "ack") {
      for (const [spot, amount] of Object.entries(frame.command.stakes)) {
        const ends = [document.querySelector('#chips [aria-pressed="true"]'), spots.get(spot)?.mine];
        const [from, to] = frame.type === "sent" ? ends : ends.reverse();
        afterPaint(() => fly(amount, from, to, frame.type === "sent" ? 160 : 450));
      }
    }
  };
}
