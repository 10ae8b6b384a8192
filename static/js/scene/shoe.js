/** The shoe and the discard tray, which empty and fill as the cards go. @import {Point} from "./plans/shapes.js" @import {Frame, State, View} from "../client/types.js" */

import { discardTray, shoeBox } from "../art/furniture.js";
import { $, setText, watcher } from "../lib/dom.js";
import { placeOfSeat } from "./rail.js";
import { plan, planWatcher, put } from "./stage.js";

/** Where cards come from. @type {Point} */
export let shoePoint;

/** At a seated table the shoe stands by whoever holds the bank, or is being offered it. @param {State} state @returns {Point} */
function placeOf(state) {
  const { circle, round } = state;
  if (!circle) return plan.shoe;
  const offered = round?.turn?.options.includes("bank")
    ? circle.seats.findIndex((/** @type {Frame | null} */ seat) => seat?.player === round.turn?.player)
    : -1;
  const seat = plan.seats[placeOfSeat(state, offered < 0 ? circle.shoe_at : offered)] ?? plan.shoe;
  const [dx, dy] = [plan.width / 2 - seat.x, (plan.middle.y - seat.y) * 1.4];
  const inward = (plan.kind === "wide" ? 52 : 33) / Math.hypot(dx, dy);
  return { x: seat.x + dx * inward, y: seat.y + dy * inward };
}

/** @returns {View} */
export function shoeView() {
  const [shoe, discards, left] = [$("#shoe"), $("#discards"), $("#cards-left")];
  const [box, tray, replanned, moved, dealtFrom] = [shoeBox(), discardTray(), planWatcher(), watcher(), watcher()];
  shoe.prepend(box.element);
  discards.append(tray.element);
  return (state) => {
    const { round, shoe_info } = state;
    if (replanned()) put(discards, plan.discards);
    shoePoint = placeOf(state);
    if (moved(shoePoint)) shoe.style.transform = `translate(${shoePoint.x}px, ${shoePoint.y}px)`;
    const onFelt = round ? round.cards.length + round.face_down.length : 0;
    const inShoe = shoe_info ? shoe_info.cards_left - (round?.result ? 0 : onFelt) : null;
    if (!dealtFrom(inShoe, onFelt)) return;
    const whole = 52 * (shoe_info?.decks ?? 1);
    setText(left, String(inShoe ?? ""));
    box.fillTo((inShoe ?? whole) / whole);
    tray.fillTo((whole - (inShoe ?? whole) - onFelt) / whole);
  };
}
