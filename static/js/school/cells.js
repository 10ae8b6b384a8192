/** The drawing table's cells, by the names that its template gives them in `data-rule`. */

import { isNatural, playerDraws, thirdValue, total } from "../game/rules.js";
import { $$ } from "../lib/dom.js";

/** Those that apply to the cards shown: Player's rule, Banker's row, and then the cell in it. @param {string[]} player @param {string[]} banker */
export function cellsFor(player, banker) {
  if (player.length < 2 || banker.length < 2) return [];
  if (isNatural(player) || isNatural(banker)) return ["natural"];
  const [draws, row] = [playerDraws(total(player.slice(0, 2))), total(banker.slice(0, 2))];
  const cells = [draws ? "player-draws" : "player-stands", `row-${row}`];
  return draws && player.length === 2 ? cells : [...cells, `${row}-${thirdValue(player) ?? "none"}`];
}

/** @param {HTMLElement} box around a drawing table @param {string[]} cells */
export function light(box, cells) {
  for (const cell of $$("[data-rule]", box)) {
    const applies = cells.includes(cell.dataset.rule ?? "");
    cell.setAttribute("aria-current", String(applies));
    if (cell.matches("th")) cell.parentElement?.classList.toggle("applies", applies);
  }
}
