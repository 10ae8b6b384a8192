/** The five roads, the shoe's counts, and ask-the-road. @import {Frame, View} from "../types.js" */

import { askedMarks, drawRoad, followRoad } from "../art/roads.js";
import { $, $$, fill, h } from "../dom.js";
import { _ } from "../i18n.js";
import { NAMES } from "../words.js";

/** @param {Frame} roads */
export function drawRoads(roads) {
  for (const box of $$("#roads [data-road]")) drawRoad(box, roads);
  const { counts, ask } = roads;
  const tally = ["player", "banker", "tie", "player_pair", "banker_pair"].map((name) =>
    h("span", { class: `count ${name}` }, `${NAMES[name]} ${counts[name]}`),
  );
  /** @param {string} hand */
  const asked = (hand) => {
    const colours = ask[hand].map((/** @type {boolean | null} */ red) =>
      red === null ? _("none") : red ? _("red") : _("blue"),
    );
    return h(
      "span",
      { class: "ask" },
      _("If {hand}", { hand: NAMES[hand] }),
      askedMarks(ask[hand]),
      h("span", { class: "unseen" }, colours.join(", ")),
    );
  };
  fill($("#counts"), ...tally, asked("player"), asked("banker"));
}

/** A phone has room for half of the roads at a time. */
export function enableRoadSwitch() {
  const follow = () => $$("#roads [data-road]").forEach(followRoad);
  const other = $("#other-roads");
  other.addEventListener("click", () => {
    other.ariaPressed = String($("#roads").classList.toggle("derived"));
    follow();
  });
  addEventListener("resize", follow);
}

/** @returns {View} */
export function roadsView() {
  enableRoadSwitch();
  /** @type {Frame | undefined} */
  let drawn;
  return ({ roads }) => {
    if (roads !== drawn) drawRoads(roads);
    drawn = roads;
  };
}
