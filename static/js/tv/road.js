/** The big road, for a table whose room is not busy with a party. @import {View} from "../client/types.js" */

import { drawRoad } from "../art/roads.js";
import { $, watcher } from "../lib/dom.js";

/** @returns {View} */
export function roadView() {
  const [box, changed] = [$("[data-road=big]"), watcher()];
  return ({ roads, table }) => {
    box.hidden = table.format_traits.has_field || table.status === "waiting";
    if (changed(roads.counts, box.hidden)) drawRoad(box, roads);
  };
}
