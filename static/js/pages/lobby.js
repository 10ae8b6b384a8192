/** The lobby: small roads, kept up to date. */

import { cardSvg, face } from "../art/cards.js";
import { drawRoad } from "../art/roads.js";
import { $, $$, fill } from "../dom.js";
import { keepFresh } from "../refresh.js";

function drawAll() {
  for (const box of $$("[data-roads]")) drawRoad(box, JSON.parse(box.dataset.roads ?? "{}"));
}
fill($("#nine"), cardSvg(face("Ks")), cardSvg(face("9h")));
drawAll();
keepFresh(4000, drawAll);
