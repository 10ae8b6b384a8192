/** The table and everything on it, for a player, a spectator, the TV and the replay. @import {State, View} from "../types.js" @import {Viewer} from "../views/spots.js" */

import { callView } from "../views/call.js";
import { handsView } from "../views/hands.js";
import { seatsView } from "../views/seats.js";
import { spotsView } from "../views/spots.js";
import { bubblesView } from "./bubbles.js";
import { momentsView } from "./moments.js";
import { shoeView } from "./shoe.js";
import { stageView } from "./stage.js";

/** @param {Viewer} viewer @param {(spot: string) => void} onTap @returns {View[]} */
export function sceneViews(viewer, onTap) {
  const redraw = () => {
    for (const view of viewer.state ? views : []) view(/** @type {State} */ (viewer.state), { type: "redraw" });
  };
  /** @type {View[]} */
  const views = [
    stageView(redraw),
    callView(),
    seatsView(),
    shoeView(),
    handsView(),
    spotsView(viewer, onTap),
    momentsView(),
    bubblesView(),
  ];
  return views;
}
