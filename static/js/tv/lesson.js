/** Before the start, the game is taught in fifty seconds, in turn with the names of those who have come. @import {Show} from "./show.js" @import {State, View} from "../client/types.js" */

import { cardSvg, face } from "../art/cards.js";
import { chips } from "../game/money.js";
import { total, value } from "../game/rules.js";
import { styleTraitsOf } from "../game/traits.js";
import { NAMES } from "../game/words.js";
import { $, fill, h, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { animate } from "../scene/motion.js";

const SLIDES = 5;
/** In the show's pages. */
const [FOR_ARRIVALS, FOR_A_SLIDE] = [4, 2];

const CYCLE = FOR_ARRIVALS + SLIDES * FOR_A_SLIDE;

/** It counts only the pages on which names are shown, so that a crowd's names all get their turn. @param {Show} show */
export const arrivalsPage = ({ page }) =>
  Math.floor(page / CYCLE) * FOR_ARRIVALS + Math.min(page % CYCLE, FOR_ARRIVALS - 1);

/** @param {string} card @param {string | number} [under] */
const shown = (card, under) => h("figure", {}, cardSvg(face(card)), under !== undefined && h("figcaption", {}, under));

/** @param {"player" | "banker"} hand @param {string[]} cards @param {boolean} wins */
const handOf = (hand, cards, wins) =>
  h(
    "div",
    { class: `example ${hand} ${wins ? "wins" : ""}` },
    h("p", {}, NAMES[hand], " ", h("b", {}, total(cards))),
    h("div", {}, ...cards.map((card) => shown(card))),
  );

/** @param {string[]} lines */
const points = (lines) => [h("ol", {}, ...lines.map((line) => h("li", {}, line)))];

/** @param {State} state */
function howToWin({ table }) {
  const values = { amount: chips(table.starting_stack) };
  const { has_heats, has_field, ends } = table.format_traits;
  if (has_heats)
    return [
      _("Each heat is 8 hands, with {amount} fresh chips.", values),
      _("The more chips you end with, the more points."),
      _("The best six play a short final."),
    ];
  if (has_field)
    return [
      _("Everyone starts with {amount} chips.", values),
      _("Bets are secret, and the minimum keeps rising."),
      _("The six largest stacks play the final."),
    ];
  return [
    _("Everyone starts with {amount} chips.", values),
    ends ? _("The most chips at the end wins.") : _("If you run out, take a refill."),
  ];
}

/** Each is a title, a picture and a line under it. @param {State} state @returns {[string, Element[], string][]} */
const slides = (state) => [
  [
    _("Two hands are dealt"),
    [handOf("player", ["3h", "5s"], true), handOf("banker", ["2d", "4c"], false)],
    styleTraitsOf(state).house_banked
      ? _("You bet on the one that will be closer to 9.")
      : _("One player banks, and the others bet against the bank."),
  ],
  [
    _("Counting the cards"),
    ["Ah", "4s", "9d", "Tc", "Kh"].map((card) => shown(card, value(card))),
    _("An ace is 1. Tens and pictures are 0."),
  ],
  [
    _("Only the last digit counts"),
    [shown("7c", 7), h("b", {}, "+"), shown("8h", 8), h("b", {}, "= ", h("s", {}, "1"), "5")],
    _("So 7 and 8 make 5."),
  ],
  [
    _("A low hand takes a third card"),
    [handOf("player", ["2c", "Ad", "3s"], false), handOf("banker", ["Qh", "7s"], true)],
    styleTraitsOf(state).house_banked
      ? _("The dealer does that for you. You only bet.")
      : _("Here the players choose whether to take it."),
  ],
  [_("How to win tonight"), points(howToWin(state)), ""],
];

/** @param {Show} show @returns {View} */
export function lessonView(show) {
  const [box, changed] = [$("#lesson"), watcher()];
  return (state) => {
    const page = (show.page % CYCLE) - FOR_ARRIVALS;
    const at = show.act === "waiting" && page >= 0 ? Math.floor(page / FOR_A_SLIDE) : -1;
    if (!changed(at)) return;
    $("#gathering").classList.toggle("teaching", at >= 0);
    if (at < 0) return void fill(box);
    const [title, picture, line] = slides(state)[at];
    fill(box, h("h3", {}, title), h("div", { class: "picture" }, ...picture), h("p", {}, line));
    for (const [place, part] of [...box.querySelectorAll("figure, li")].entries())
      animate(
        part,
        { opacity: [0, 1], transform: ["translate(60px, -40px) rotate(8deg)", "none"] },
        { duration: 450, delay: 300 + 350 * place, fill: "backwards" },
      );
  };
}
