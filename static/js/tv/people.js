/** People on the TV: faces, names, and lists of them. @import {Child} from "../lib/dom.js" @import {Team} from "../generated/frames.js" @import {Person} from "../client/types.js" */

import { teamMark } from "../game/teams.js";
import { h, nameOf } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { avatar } from "../scene/avatar.js";
import { animate } from "../scene/motion.js";

/** @param {Person} person */
export const faceOf = ({ nickname, colour, computer }) =>
  h(
    "span",
    { class: "face" },
    avatar(nickname, colour, computer),
    computer && h("i", { class: "robot", role: "img", "aria-label": _("Computer") }),
  );

/** Characters that are about twice as wide as a letter. */
const WIDE = /[\u2e80-\ud7af\uff00-\uff60]/g;

/** Tells the style sheets how long a text is, so that they can set it smaller before they cut it short. @param {HTMLElement} element @param {string} text */
export function measured(element, text) {
  element.style.setProperty("--letters", String(text.replace(WIDE, "xx").length));
  return element;
}

/** @param {{nickname: string, badge?: Team}} person */
export const whoIs = ({ nickname, badge }) =>
  measured(h("span", { class: "who" }, teamMark(badge), nameOf(nickname)), badge ? `xx${nickname}` : nickname);

/** @param {Person & {badge?: Team}} person @param {Child[]} more */
export const personItem = (person, ...more) =>
  h("li", { "data-player": person.player }, faceOf(person), whoIs(person), ...more);

/** One page of a list that goes round and round. The last page is filled from the one before. @template T @param {T[]} all @param {number} size @param {number} page */
export function pageOf(all, size, page) {
  const start = Math.min((page % Math.max(Math.ceil(all.length / size), 1)) * size, all.length - size);
  return all.slice(Math.max(start, 0)).slice(0, size);
}

/** Replaces a list's items. A person who was already in it slides to their new place, and a new one pops in. @param {HTMLElement} list @param {HTMLElement[]} items */
export function rearrange(list, items) {
  const before = new Map(
    /** @type {HTMLElement[]} */ ([...list.children]).map((item) => [
      item.dataset.player,
      [item.offsetLeft, item.offsetTop],
    ]),
  );
  list.replaceChildren(...items);
  const moves = items.map((item) => {
    const from = before.get(item.dataset.player);
    return from && [from[0] - item.offsetLeft, from[1] - item.offsetTop];
  });
  for (const [at, move] of moves.entries()) {
    if (!move) animate(items[at], { opacity: [0, 1], transform: ["scale(.7)", "none"] }, { duration: 450 });
    else if (move.some(Boolean))
      animate(items[at], { transform: [`translate(${move[0]}px, ${move[1]}px)`, "none"] }, { duration: 800 });
  }
}
