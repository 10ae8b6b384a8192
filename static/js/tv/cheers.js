/** Reactions from the room float up the side of the table. @import {View} from "../client/types.js" */

import { $, h, nameOf } from "../lib/dom.js";
import { flash } from "../scene/motion.js";

const MOST_IN_AIR = 12;

/** @returns {View} */
export function cheersView() {
  const air = $("#air");
  let count = 0;
  return (_state, { type, text, nickname, reaction }) => {
    if (type !== "chat" || !reaction || air.querySelectorAll(".cheer").length >= MOST_IN_AIR) return;
    const x = (count++ % 2 ? 0 : 830) + Math.random() * 20;
    const rise = { transform: [`translate(${x}px, 640px)`, `translate(${x}px, 330px)`], opacity: [0, 1, 1, 1, 0] };
    const cheer = h("p", { class: "cheer" }, text, h("span", { class: "who" }, nameOf(nickname)));
    flash(air, cheer, rise, { duration: 3200, easing: "ease-out" });
  };
}
