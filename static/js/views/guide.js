/** Lights the cell of the drawing table that applies to the cards shown. @import {View} from "../types.js" */

import { $, $$, watcher } from "../dom.js";
import { recall, remember } from "../memory.js";
import { isNatural, shownCards, thirdValue, total } from "../rules.js";

/** @returns {View} */
export function guideView() {
  const [guide, changed] = [$("#guide"), watcher()];
  /** @param {boolean} open */
  const show = (open) => {
    document.body.classList.toggle("guide-open", open);
    remember("guide", open);
  };
  show(recall("guide", false));
  for (const toggle of $$("[data-guide]"))
    toggle.addEventListener("click", () => show(!document.body.classList.contains("guide-open")));

  return ({ round }) => {
    const [player, banker] = round ? [shownCards(round, "player"), shownCards(round, "banker")] : [[], []];
    if (!changed(player, banker)) return;
    const rules = [];
    if (player.length >= 2 && banker.length >= 2) {
      const [draws, bankerTotal] = [total(player.slice(0, 2)) <= 5, total(banker.slice(0, 2))];
      if (isNatural(player) || isNatural(banker)) rules.push("natural");
      else rules.push(draws ? "player-draws" : "player-stands", `row-${bankerTotal}`);
      if (rules.length > 1 && (!draws || player.length === 3))
        rules.push(`${bankerTotal}-${thirdValue(player) ?? "none"}`);
    }
    for (const cell of $$("[data-rule]", guide)) cell.ariaCurrent = String(rules.includes(cell.dataset.rule ?? ""));
  };
}
