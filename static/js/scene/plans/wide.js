/** The whole table, for a laptop or a TV. @import {Needs, Plan} from "./shapes.js" */

import { clamp, closedRim, nearEdge, seatsAlong } from "./shapes.js";
import { BANK_AND_COVERS, inRows, PAIRS, printRow, printSlimRows } from "./spot-rows.js";

const [LEAST_WIDTH, LEAST_HEIGHT] = [1000, 586];
const [TALL, SLIM] = [164, 44];

/** Stacks zigzag across a spot, with the viewer's in the middle of the front row. @param {number} width */
function places(width) {
  const [front, back] = [15, 62];
  if (width <= 124) return [front, back].map((up) => ({ along: 0.5, up }));
  const perSide = Math.max(Math.floor((width - 72) / 76), 1);
  const pitch = Math.min((width / 2 - 33) / perSide, 50) / width;
  return Array.from({ length: 2 * perSide + 1 }, (_, place) => {
    const out = Math.ceil(place / 2);
    return { along: 0.5 + out * (place % 2 ? -pitch : pitch), up: out % 2 ? back : front };
  });
}

/** @param {number} screenWidth @param {number} screenHeight @param {Needs} needs @returns {Plan} */
export function widePlan(screenWidth, screenHeight, { sideBets, houseBanked, seats }) {
  // Side bets need rows of their own, except for the pairs on a long table.
  const shape = screenWidth / screenHeight;
  const slimRows = sideBets.length > 6 && shape < 2 ? 2 : Number(sideBets.length > 2 || shape < 2.12 || !houseBanked);
  const scale = Math.min(screenWidth / LEAST_WIDTH, screenHeight / (LEAST_HEIGHT + slimRows * (SLIM + 8)));
  const [width, height] = [Math.min(screenWidth / scale, 1440), Math.min(screenHeight / scale, 740)];
  const [centre, reach, bottom] = [width / 2, width / 2 - 54, height - 66];
  const edge = nearEdge(centre, reach, 140, bottom);

  const [half, radius] = [reach * (houseBanked ? 0.72 : 0.46), reach * 2.3];
  // The rail curves more sharply than the layout, whose corners must stay clear of it.
  const rise = bottom - (edge.find(({ x }) => x >= centre + half)?.y ?? bottom);
  const clearance = houseBanked ? Math.max(36, 28 + rise - half ** 2 / (2 * radius)) : 76;
  const row = { centre, reach: half, top: bottom - clearance - TALL, height: TALL, radius, places };
  const beside = width >= 1240 && PAIRS.every((pair) => sideBets.includes(pair));
  const hands = houseBanked ? { player: 2, tie: 1.1, banker: 2 } : BANK_AND_COVERS;
  const above = { ...row, reach: row.reach * 0.91, top: row.top - SLIM - 4, height: SLIM, places: undefined };
  const rows = inRows(
    sideBets.filter((spot) => !beside || !PAIRS.includes(spot)),
    Math.floor(above.reach / 45),
  );
  const zones = [
    ...printRow(row, beside ? { [PAIRS[0]]: 0.8, ...hands, [PAIRS[1]]: 0.8 } : hands),
    ...printSlimRows(above, rows, above.reach),
  ];

  const room = row.top - rows.length * (SLIM + 4) - 38 - 152;
  const card = clamp(56, room / 1.4, Math.min(108, width / 12));
  const y = 152 + Math.max(room, card * 1.4) / 2;
  const perSide = seats ? Math.floor(seats / 2) + 1 : Math.min(Math.floor(width / 165), 7);
  const chairs = seatsAlong(edge, perSide, 104, 84);
  const [everyone] = chairs.splice(-2, 1);
  return {
    kind: "wide",
    scale,
    width,
    height,
    rim: closedRim(edge, 20),
    railWidth: 36,
    dealer: { x: centre, y: 20 },
    call: { x: centre - reach + 210, y: 44, width: 2 * reach - 420, height: 62 },
    labels: y - card * 0.7 - 25,
    cardWidth: card,
    cards: [
      { x: centre + 22 + card * 0.5, y, turn: -1 },
      { x: centre + 28 + card * 1.5, y, turn: 1.5 },
      { x: centre + 36 + card * 2.7, y, turn: 90 },
    ],
    middle: { x: centre, y: y - 16 },
    corner: { x: centre - reach + 126, y: 196 },
    shoe: { x: centre + reach - 136, y: 112 },
    discards: { x: centre - reach + 126, y: 108 },
    zones,
    seats: chairs,
    everyone,
    squeeze: { x: centre - 380, y: y + card * 0.7 + 8, width: 760, height: height - y - card * 0.7 - 10 },
  };
}
