/** The five roads, the shoe's counts, and ask-the-road. @import {Frame, View} from "../client/types.js" */

import { askedMarks, drawRoad, followRoad } from "../art/roads.js";
import { LETTERS, NAMES } from "../game/words.js";
import { $, $$, dialog, fill, h, setText, watcher } from "../lib/dom.js";
import { inRow } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";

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
      h("span", { class: "unseen" }, inRow(colours)),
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

/** The strip that is always in view. @param {Frame} roads */
function drawStrip(roads) {
  for (const box of $$("#road-strip [data-road]")) drawRoad(box, roads);
  const counts = ["player", "banker", "tie"].map((name) =>
    h("span", { class: `count ${name}` }, h("abbr", { title: NAMES[name] }, LETTERS[name]), ` ${roads.counts[name]}`),
  );
  fill($("#road-strip .counts"), ...counts);
}

/** All five are drawn only while their dialog is open. @returns {View} */
export function roadsView() {
  const [all, link, moved] = [dialog("#all-roads"), $("#shoe-link"), watcher()];
  /** @type {Frame | undefined} */
  let drawn;
  all.addEventListener("opened", () => drawn && drawRoads(drawn));
  addEventListener("resize", () => $$("[data-road]").forEach(followRoad));
  return ({ roads, round, shoe_info }) => {
    if (round && shoe_info && moved(round.id)) {
      setText(link, _("shoe {shoe}, hand {number}", { shoe: String(shoe_info.serial), number: round.number }));
      link.setAttribute("href", `/shoes/${round.shoe}/`);
    }
    if (roads === drawn) return;
    drawn = roads;
    drawStrip(roads);
    if (all.open) drawRoads(roads);
  };
}
