/** The middle of the table, close up, for a phone or an upright tablet. @import {Needs, Plan, Pose} from "./shapes.js" */

import { clamp, closedRim, nearEdge, pathThrough, sample, seatsAlong } from "./shapes.js";
import { BANK_AND_COVERS, inRows, PAIRS, printRow, printSlimRows } from "./spot-rows.js";

const [LEAST_WIDTH, LEAST_HEIGHT] = [360, 390];
const [SLIM, SEAT_WIDTH, CARDS_TOP] = [35, 50, 88];

/** @param {number} height of the spots */
const placesIn = (height) => (/** @type {number} */ width) => {
  const columns = Math.max(Math.floor(width / 58), 1);
  const rows = height >= 172 ? [11, 57, 103] : [11, 11 + (height - 34) / 2];
  return rows.flatMap((up) =>
    Array.from({ length: columns }, (_, at) => ({ along: (columns - at - 0.5) / columns, up })),
  );
};

/** Third cards lie beside their hands, or below them where that leaves the cards larger. @param {number} centre @param {number} width @param {number} room */
function cardsIn(centre, width, room) {
  const [beside, below] = [Math.min((width * 0.97 - 22) / 6, room / 1.4, 74), Math.min(width / 4.7, (room - 4) / 2.4)];
  const card = Math.max(beside, below);
  const y = CARDS_TOP + card * 0.7 + (below > beside ? 0 : (room - card * 1.4) / 2);
  /** @type {Pose[]} */
  const cards = [0, 1, 2].map((at) => ({ x: centre + 7 + card / 2 + at * (card + 2), y, turn: at * 2 - 1 }));
  if (below > beside) cards[2] = { x: centre + 8 + card, y: y + card * 1.2 + 4, turn: 90 };
  return { cards, cardWidth: card, labels: y - card * 0.7 - 17 };
}

/** A rail that runs off both sides of the screen. @param {number} width @param {number} bottom @param {number} radius */
function openRail(width, bottom, radius) {
  /** @param {number} across */
  const at = (across) => ({ x: width / 2 + across, y: bottom - across ** 2 / (2 * radius) });
  const perSide = Math.floor((width / SEAT_WIDTH - 1) / 2);
  const pitch = (width - 4) / (2 * perSide + 1);
  const seats = Array.from({ length: 2 * perSide + 1 }, (_, place) =>
    at(Math.ceil(place / 2) * (place % 2 ? pitch : -pitch)),
  );
  const [everyone] = seats.splice(-2, 1);
  const near = sample(40, (share) => at((share - 0.5) * (width + 120)));
  return { rim: `${pathThrough([...near, { x: width + 60, y: 1 }, { x: -60, y: 1 }])}z`, seats, everyone };
}

/** Fixed seats need the sides of the table too. @param {number} width @param {number} bottom @param {number} count */
function closedRail(width, bottom, count) {
  const edge = nearEdge(width / 2, width / 2 - 26, bottom - 165, bottom);
  const seats = seatsAlong(edge, Math.floor(count / 2), SEAT_WIDTH + 2, 63);
  return { rim: closedRim(edge, 10), seats, everyone: { x: width - 22, y: bottom + 24 } };
}

/** @param {number} screenWidth @param {number} screenHeight @param {Needs} needs @returns {Plan} */
export function compactPlan(screenWidth, screenHeight, { sideBets, houseBanked, seats }) {
  const fitting = Math.min(screenWidth / LEAST_WIDTH, screenHeight / LEAST_HEIGHT);
  const scale = Math.min(fitting, 0.7 + fitting * 0.38); // a larger screen shows more, as well as larger
  const [width, height] = [Math.min(screenWidth / scale, 760), Math.min(screenHeight / scale, 720)];
  const [centre, bottom, radius] = [width / 2, height - 47, width * 2.7];
  const margin = seats ? 38 : 4;

  let rows = inRows(sideBets, Math.floor(width / 88));
  const tucks = rows.length > 1 && height < LEAST_HEIGHT + rows.length * (SLIM + 4);
  const tucked = tucks ? sideBets.filter((spot) => !PAIRS.includes(spot)) : [];
  if (tucks) rows = inRows([...sideBets.filter((spot) => PAIRS.includes(spot)), "more"], 3);
  const spare = height - LEAST_HEIGHT - (rows.length - 1) * (SLIM + 4);
  const tall = clamp(118, 118 + spare * 0.42, 180);
  const reach = seats ? centre - 66 : Math.min(centre - 2, 290);
  const row = { centre, reach, top: bottom - (seats ? 52 : 21) - tall, height: tall, radius, places: placesIn(tall) };
  const above = { ...row, top: row.top - SLIM - 4, height: SLIM, places: undefined };
  // Opened, the tucked rows fill the place of the cards, up to the dealer's call.
  const low = clamp(31, (above.top - 58) / 3 - 4, SLIM + 4);
  const drawer = { ...above, top: above.top - low - 4, height: low, tucked: true };
  const zones = [
    ...printRow(row, houseBanked ? { player: 1.75, tie: 1, banker: 1.75 } : BANK_AND_COVERS),
    ...printSlimRows(above, rows, 180),
    ...printSlimRows(drawer, inRows(tucked, Math.max(Math.floor(width / 104), 3)), 150),
  ];

  const layoutTop = row.top - rows.length * (SLIM + 4) - (seats ? 6 : 14);
  const { cards, cardWidth, labels } = cardsIn(centre, width - 2 * margin, Math.max(layoutTop - CARDS_TOP, 64));
  const handsEnd = cards[0].y + cardWidth * 0.7 + 4;
  return {
    kind: "compact",
    scale,
    width,
    height,
    ...(seats ? closedRail(width, bottom, seats) : openRail(width, bottom, radius * 0.9)),
    railWidth: 20,
    dealer: { x: centre, y: seats ? 10 : 2 },
    call: {
      x: margin + (seats ? 8 : 2),
      y: seats ? 22 : 14,
      width: width - 2 * margin - (seats ? 16 : 4),
      height: seats ? 36 : 43,
    },
    labels,
    cardWidth,
    cards,
    middle: { x: centre, y: (56 + layoutTop) / 2 + 4 },
    corner: { x: margin + (seats ? 16 : 26), y: 72 },
    shoe: { x: width - 34, y: 72 },
    discards: { x: seats ? width - margin - 18 : 30, y: 72 },
    zones,
    squeeze: { x: 0, y: handsEnd, width, height: height - handsEnd },
  };
}
