/** The table and everything on it, for a player, a spectator, the TV and the replay. @import {State, View} from "../client/types.js" @import {Viewer} from "./bets/spots.js" */

import { spotsView } from "./bets/spots.js";
import { tallyView } from "./bets/tally.js";
import { bubblesView } from "./bubbles.js";
import { callView } from "./call.js";
import { handsView } from "./hands.js";
import { momentsView } from "./moments.js";
import { seatsView } from "./seats.js";
import { shoeView } from "./shoe.js";
import { stageView } from "./stage.js";

/** A crowd's bets are drawn this seldom, with no motion and not between taps, so that a slow phone can answer a tap. */
const [CROWD_EVERY_MS, AFTER_TOUCH_MS, CROWD_AT_LEAST_MS] = [700, 900, 4000];
/** While a crowd bets, these change nothing on the felt that cannot wait, but for your own stake. */
const CAN_WAIT = ["stakes", "present", "ack", "you", "balance", "pong", "heartbeat"];

/** @param {Viewer} viewer @param {(spot: string) => void} onTap @returns {View[]} */
export function sceneViews(viewer, onTap) {
  const redraw = (still = false) => {
    for (const view of viewer.state ? views : []) view(/** @type {State} */ (viewer.state), { type: "redraw", still });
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
  let [isDue, touchedAt] = [false, -Infinity];
  addEventListener("pointerdown", () => (touchedAt = performance.now()), { passive: true });
  /** @param {number} dueSince */
  function drawCrowd(dueSince) {
    const now = performance.now();
    isDue = now - touchedAt < AFTER_TOUCH_MS && now - dueSince < CROWD_AT_LEAST_MS;
    if (isDue) setTimeout(drawCrowd, CROWD_EVERY_MS / 2, dueSince);
    else redraw(viewer.state?.round?.phase === "betting");
  }
  /** @param {View} view @returns {View} */
  const paced = (view) => (state, frame) => {
    const crowdBets = state.stakes?.latest?.length && state.round?.phase === "betting";
    if (crowdBets && CAN_WAIT.includes(frame.type)) {
      if (view === spots) view(state, { type: "own_stakes" });
      if (!isDue) setTimeout(drawCrowd, CROWD_EVERY_MS, performance.now());
      isDue = true;
    } else if (frame.type !== "sent" || view === spots) view(state, frame);
  };
  return views.map(paced);
}
