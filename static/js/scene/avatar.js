/** A person's face, alone or beside their name. @import {Frame} from "../client/types.js" */

import { teamMark } from "../game/teams.js";
import { h, nameOf } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { computerMark } from "./computers.js";

/** A flag, or a character with its marks and whatever is joined to it. Older Firefox has no Intl.Segmenter. */
const FIRST_GRAPHEME = /^(?:\p{RI}{2}|.(?:\u200d.|[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}])*)/u;

/** A computer player's is a square, with the robot that goes with the first word of its name. @param {string} nickname @param {number} [colour] @param {boolean} [computer] */
export function avatar(nickname, colour, computer = false) {
  if (computer)
    return h("span", { class: "avatar computer", "data-way": nickname.split(" ")[0], "aria-hidden": "true" });
  const initial = FIRST_GRAPHEME.exec(nickname)?.[0].toUpperCase();
  return h(
    "span",
    { class: "avatar", "data-colour": colour, translate: "no", "aria-hidden": "true" },
    h("span", {}, initial),
  );
}

/** Someone in a list: their face, their team's mark, their name, and whether they are a computer. @param {Frame} person @param {boolean} isYou */
export function listedAs({ nickname, colour, computer, badge }, isYou) {
  const who = h("span", { class: "who" }, teamMark(badge), nameOf(nickname), isYou && ` ${_("(you)")}`);
  return [
    avatar(nickname, colour, computer),
    computer ? h("span", { class: "marked" }, who, computerMark(nickname)) : who,
  ];
}
