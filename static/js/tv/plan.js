/** The table as a TV shows it: few things, and large. @import {Needs, Plan} from "../scene/plans/shapes.js" */

import { closedRim, nearEdge, seatsAlong } from "../scene/plans/shapes.js";
import { BANK_AND_COVERS, printRow } from "../scene/plans/spot-rows.js";

const [CARD, CARDS_AT] = [108, 308];
const HANDS = { player: 2.45, tie: 1, banker: 2.45 };

/** The screen is scaled as a whole, so the scene is not. @param {number} width @param {number} height @param {Needs} needs @returns {Plan} */
export function tvPlan(width, height, { houseBanked, seats }) {
  const hasWholeScreen = width / height > 1.5;
  const isSeated = seats > 0 && !hasWholeScreen;
  const [centre, top, bottom] = [width / 2, hasWholeScreen ? 30 : 76, height - (isSeated ? 84 : 28)];
  const reach = centre - (isSeated ? 66 : 28);
  const edge = nearEdge(centre, reach, isSeated ? 380 : 500, bottom);
  const row = { centre, top: 414, radius: 3200, places: () => [] };
  const card = isSeated ? 88 : CARD;
  return {
    kind: "wide",
    scale: 1,
    width,
    height,
    rim: closedRim(edge, top),
    railWidth: 32,
    dealer: { x: centre, y: top },
    call: { x: centre - reach + 112, y: 98, width: 2 * reach - 224, height: 88 },
    labels: CARDS_AT - card * 0.7 - 26,
    cardWidth: card,
    cards: [
      { x: centre + 20 + card * 0.5, y: CARDS_AT, turn: -1 },
      { x: centre + 26 + card * 1.5, y: CARDS_AT, turn: 1.5 },
      { x: centre + 33 + card * 2.7, y: CARDS_AT, turn: 90 },
    ],
    middle: { x: centre, y: CARDS_AT - 14 },
    corner: { x: centre - reach + 72, y: 214 },
    shoe: { x: centre + reach - 70, y: 152 },
    discards: { x: centre - reach + 68, y: 146 },
    zones: houseBanked
      ? printRow({ ...row, reach: 390, height: 214 }, HANDS)
      : printRow({ ...row, top: 388, reach: 262, height: 190 }, BANK_AND_COVERS),
    seats: isSeated ? seatsAlong(edge, Math.floor(seats / 2), 128, 112) : [],
    everyone: { x: centre, y: bottom },
    squeeze: { x: 0, y: height, width: 0, height: 0 },
  };
}
