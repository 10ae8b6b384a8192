/** The overlay's plan, its words and its leaders. @import {Show} from "./show.js" @import {Words} from "../game/calls.js" @import {Needs, Plan} from "../scene/plans/shapes.js" @import {State, View} from "../client/types.js" */

import { $, h, setText, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { wordsFor } from "../scene/call.js";
import { rowsOf, titleOf, worthOf } from "./board.js";
import { linesFor } from "./lines.js";
import { personItem, rearrange } from "./people.js";
import { tvPlan } from "./plan.js";

const [CARD, CARDS_AT, LEADERS] = [58, 154, 5];

/** @param {number} width @param {number} height @param {Needs} needs @returns {Plan} */
export function overlayPlan(width, height, needs) {
  const centre = width / 2;
  return {
    ...tvPlan(width, height, needs),
    call: { x: 16, y: 6, width: width - 32, height: 64 },
    labels: CARDS_AT - 64,
    cardWidth: CARD,
    cards: [
      { x: centre + 46, y: CARDS_AT, turn: 0 },
      { x: centre + 112, y: CARDS_AT, turn: 0 },
      { x: centre + 192, y: CARDS_AT, turn: 90 },
    ],
    middle: { x: centre, y: CARDS_AT - 18 },
    corner: { x: 52, y: CARDS_AT },
    shoe: { x: width, y: 0 },
    discards: { x: 0, y: 0 },
  };
}

/** The TV has a whole screen for the wait, and the overlay only its call. @param {State} state @param {Show} show @returns {Words} */
export const overlayLines = (state, show) => (show.act === "waiting" ? wordsFor(state) : linesFor(state, show));

/** Those with a place, once anyone has one. Between an evening's heats they are its leaders by points. @param {Show} show @returns {View} */
export function leadersView(show) {
  const changed = watcher();
  return (state) => {
    document.body.dataset.act = show.act;
    if (show.keepsSecret) return;
    const inBreak = show.act === "break";
    const all = inBreak ? show.rows : rowsOf(state, show);
    const placed = all.filter(({ place }) => place);
    const rows = (placed.length ? placed : all).slice(0, LEADERS);
    const title = inBreak ? _("Standings") : titleOf(state, show);
    if (!changed(rows, title, inBreak)) return;
    setText($("#leaders h1"), title);
    const items = rows.map((row) => {
      const item = personItem(row, h("b", { class: "stack" }, inBreak ? _("{points} pts", row) : worthOf(row)));
      item.prepend(h("span", { class: "place" }, row.place));
      return item;
    });
    rearrange($("#leaders ol"), items);
  };
}
