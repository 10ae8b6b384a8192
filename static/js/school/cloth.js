/** The two hands of a drill, and the same in words. @import {Hands} from "./cards.js" @import {Hand} from "../client/types.js" */

import { cardSvg, face } from "../art/cards.js";
import { total } from "../game/rules.js";
import { cardName, NAMES } from "../game/words.js";
import { $, $$, fill, setText } from "../lib/dom.js";
import { inRow } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";

/** @type {Hand[]} */
const HANDS = ["player", "banker"];

/** @param {Hands} hands @param {boolean} counted */
export const handsInWords = (hands, counted) =>
  HANDS.filter((hand) => hands[hand].length)
    .map((hand) => {
      const values = { hand: NAMES[hand], cards: inRow(hands[hand].map(cardName)), total: total(hands[hand]) };
      return counted ? _("{hand} holds {cards}, making {total}.", values) : _("{hand} holds {cards}.", values);
    })
    .join(" ");

/** A card that is already there is left alone, so only new ones slide in. @param {Hands} hands @param {boolean} counted */
export function layOut(hands, counted) {
  for (const hand of HANDS) {
    const box = $(`#drill-cloth .${hand}`);
    setText($("b", box), counted && hands[hand].length ? String(total(hands[hand])) : "");
    for (const [index, place] of $$(".place", box).entries()) {
      const card = hands[hand][index] ?? "";
      if (place.dataset.card !== card) fill(place, card && cardSvg(face(card))).dataset.card = card;
    }
  }
}
