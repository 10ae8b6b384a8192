/** The lobby: small roads, kept up to date. */

import { drawRoad } from "../art/roads.js";
import { $$ } from "../dom.js";
import { keepFresh } from "../refresh.js";

function drawAll() {
  for (const box of $$("[data-roads]")) drawRoad(box, JSON.parse(box.dataset.roads ?? "{}"));
}
drawAll();
keepFresh(4000, drawAll);
