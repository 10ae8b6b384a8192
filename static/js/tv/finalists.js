/** Between hands: those who go on to the final, or to a play-off. @import {Show} from "./show.js" @import {View} from "../client/types.js" */

import { chips } from "../game/money.js";
import { $, h, watcher } from "../lib/dom.js";
import { pageOf, personItem, rearrange } from "./people.js";

const [FEW, MOST] = [6, 24];

/** @param {Show} show @returns {View} */
export function finalistsView(show) {
  const [list, changed] = [$("#finalists"), watcher()];
  return ({ party }) => {
    // The step comes before the standings that say who is out.
    const through = show.act === "interlude" ? show.rows.filter(({ out }) => !out).slice(0, party?.still_in) : [];
    const shown = pageOf(through, MOST, show.page);
    if (!changed(shown)) return;
    list.className = `people ${shown.length > FEW ? "some" : "few"}`;
    rearrange(
      list,
      shown.map((row) => personItem(row, shown.length <= FEW && h("b", {}, chips(row.chips)))),
    );
  };
}
