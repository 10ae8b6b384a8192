/** The whole table, for a laptop or a TV. @import {Needs, Plan} from "./shapes.js" */

import { inRows, PAIRS, printRow, printSlimRows } from "./layout.js";
import { clamp, closedRim, nearEdge, seatsAlong } from "./shapes.js";

const [LEAST_WIDTH, LEAST_HEIGHT] = [1000, 640];
const SLIM = 44;

/** Stacks zigzag across a spot, the viewer's in front. @param {number} width */
function places(width) {
  const count = Math.max(Math.floor((width - 28) / 42), 2);
  if (count === 2 && width > 124)
    return [
      [0.5, 15],
      [0.25, 62],
      [0.75, 62],
    ];
  if (count === 2)
    return [
      [0.5, 15],
      [0.5, 64],
    ];
  const all = Array.from({ length: count }, (_, at) => [
    (40 + (at * (width - 80)) / (count - 1)) / width,
    at % 2 ? 15 : 62,
  ]);
  return all.sort((a, b) => a[1] - b[1] || Math.abs(a[0] - 0.5) - Math.abs(b[0] - 0.5));
}

/** @param {number} screenWidth @param {number} screenHeight @param {Needs} needs @returns {Plan} */
export function widePlan(screenWidth, screenHeight, { sideBets, houseBanked, seats }) {
  const scale = Math.min(screenWidth / LEAST_WIDTH, screenHeight / LEAST_HEIGHT);
  const [width, height] = [Math.min(screenWidth / scale, 1440), Math.min(screenHeight / scale, 740)];
  const [centre, reach, bottom] = [width / 2, width / 2 - 54, height - 66];
  const edge = nearEdge(centre, reach, 140, bottom);

  const row = {
    centre,
    reach: reach * (houseBanked ? 0.72 : 0.5),
    top: bottom - 198,
    height: 162,
    radius: reach * 2.45,
    places,
  };
  const beside = width >= 1240 && PAIRS.every((pair) => sideBets.includes(pair));
  /** @type {[string, number][]} */
  const hands = houseBanked
    ? [
        ["player", 2],
        ["tie", 1.1],
        ["banker", 2],
      ]
    : [
        ["cover", 1],
        ["bank", 1],
      ];
  const above = { ...row, reach: row.reach * 0.91, top: row.top - SLIM - 4, height: SLIM, places: undefined };
  const rows = inRows(
    sideBets.filter((spot) => !beside || !PAIRS.includes(spot)),
    Math.floor(above.reach / 45),
  );
  const zones = [
    ...printRow(row, beside ? [[PAIRS[0], 0.8], ...hands, [PAIRS[1], 0.8]] : hands),
    ...printSlimRows(above, rows, rows.length > 1 ? 130 : 150),
  ];

  const room = row.top - rows.length * (SLIM + 4) - 40 - 152;
  const card = clamp(56, room / 1.4, Math.min(108, width / 12));
  const y = 152 + Math.max(room, card * 1.4) / 2;
  const perSide = seats ? Math.floor(seats / 2) + 1 : Math.floor(width / 190);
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
    squeeze: { x: centre - 400, y: y + card * 0.7 + 8, width: 800, height: height - y - card * 0.7 - 10 },
  };
}
