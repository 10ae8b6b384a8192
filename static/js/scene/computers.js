/** The mark of a computer player, and its name. */

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** Tapping it, or reaching it by keyboard, tells that computer's way of playing. @param {string} nickname */
export const computerMark = (nickname) =>
  h(
    "button",
    { type: "button", class: "computer-mark", name: nickname, "aria-label": `${nickname}: ${_("Computer")}` },
    h("span", {}, _("Computer")),
  );

/** Beside the mark, a narrow seat can leave out the "Bot" of "Steady Bot 2". @param {string} nickname */
export function computerName(nickname) {
  const [way, suffix, number] = nickname.split(" ");
  return h("bdi", { translate: "no" }, way, h("span", { class: "suffix" }, ` ${suffix}`), number && ` ${number}`);
}
