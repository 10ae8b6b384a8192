/** The table and everything on it, for a player, a spectator, the TV and the replay. @import {State, View} from "../types.js" @import {Viewer} from "../views/spots.js" */

import { callView } from "../views/call.js";
import { handsView } from "../views/hands.js";
import { seatsView } from "../views/seats.js";
import { spotsView } from "../views/spots.js";
import { bubblesView } from "./bubbles.js";
import { momentsView } from "./moments.js";
import { shoeView } from "./shoe.js";
import { stageView } from "./stage.js";
import { tallyView } from "./tally.js";

/** A crowd's stakes are drawn this seldom, which leaves a slow phone free to answer a tap. */
const CROWD_EVERY_MS = 700;

/** @param {Viewer} viewer @param {(spot: string) => void} onTap @returns {View[]} */
export function sceneViews(viewer, onTap) {
  const redraw = () => {
    for (const view of viewer.state ? views : []) view(/** @type {State} */ (viewer.state), { type: "redraw" });
  };
  const spots = spotsView(viewer, onTap);
  /** @type {View[]} */
  const views = [
    stageView(redraw),
    callView(),
    tallyView(),
    seatsView(),
    shoeView(),
    handsView(),
    spots,
    momentsView(),
    bubblesView(),
  ];
  let isDue = false;
  /** @param {View} view @returns {View} */
  const paced = (view) => (state, frame) => {
    if (frame.type === "stakes" && frame.latest?.length) {
      if (isDue) return;
      isDue = true;
      setTimeout(() => {
        isDue = false;
        redraw();
      }, CROWD_EVERY_MS);
    } else if (frame.type !== "sent" || view === spots) view(state, frame);
  };
  return views.map(paced);
}
