/** The court cards: mirrored figures in fine line and flat colour, in the card's box of 100 by 140. */

import { svg } from "../lib/dom.js";

const [GOLD, SKIN, IVORY, STEEL, RED, BLUE] = ["#e2ae3c", "#f8dfbf", "#fffdf6", "#cfd8de", "#c4182b", "#23479a"];

/** @typedef {[string, string][]} Drawing paths and their fills, from the back to the front */

/** @param {string} robe @param {string} trim @returns {Drawing} */
const body = (robe, trim) => [
  ["M17 70q0-14 17-19l10-4h12l10 4q17 5 17 19z", robe],
  ["M29 53l6-2.5L42 70h-8zM71 53l-6-2.5L58 70h8z", GOLD],
  ["M35 50.5l9-3.5h12l9 3.5L58 70H42z", trim],
  ["M31 57l5.5-2M32.5 61.5l5.5-2M33.5 66l6-2M69 57l-5.5-2M67.5 61.5l-5.5-2M66.5 66l-6-2", "none"],
  ["M23 62l2.5 3-2.5 3-2.5-3zM50 65l4 5h-8z", IVORY],
];

/** @type {Drawing} */
const FACE = [
  ["M46 42h8v7q-4 3-8 0z", SKIN],
  ["M41.5 26h17v9q0 10-8.5 11.5Q41.5 45 41.5 35z", SKIN],
  ["M43.5 30.5q2.2-1.5 4.5 0M52 30.5q2.2-1.5 4.5 0M50 33l-1.3 5h2.3", "none"],
  ["M44.3 33q1.6-1.4 3.2 0-1.6 1.1-3.2 0zM52.5 33q1.6-1.4 3.2 0-1.6 1.1-3.2 0z", "#222"],
];

/** @type {Record<string, (robe: string, trim: string) => Drawing>} */
const FIGURES = {
  K: (robe, trim) => [
    ["M75 54V19l2.5-6 2.5 6v35z", STEEL],
    ...body(robe, trim),
    ["M71 51h13v3H71zM76 54h3v8h-3z", GOLD],
    ["M74 56h7v5h-7z", SKIN],
    ["M33 51q17 17 34 0l-9-4H42z", IVORY],
    ["M40 52v2M45 55v2M55 55v2M60 52v2", "none"],
    ["M40 25q-4 10-4 17 1 5 7 3h14q6 2 7-3 0-7-4-17z", STEEL],
    ...FACE,
    ["M41.5 36q3 6 8.5 3 5.5 3 8.5-3 1 13-8.5 20-9.5-7-8.5-20z", STEEL],
    ["M45 43q5-3.5 10 0M47 46l1 5M53 46l-1 5M50 46v7", "none"],
    ["M41 23q9-19 18 0z", robe],
    ["M39 24l-3-11 8 6 6-8 6 8 8-6-3 11z", GOLD],
    ["M39 23.5h22V27H39z", trim],
  ],
  Q: (robe, trim) => [
    ["M41 22q-9 12-8 30h34q1-18-8-30z", trim],
    ...body(robe, trim),
    ["M41 24q-5 10-3 17-3 6 1 10l7-4h8l7 4q4-4 1-10 2-7-3-17z", GOLD],
    ["M40 49l6-2h8l6 2q-3 9-10 10-7-1-10-10z", SKIN],
    ["M43 50q7 8 14 0", "none"],
    ["M50 53l2 2.5-2 3-2-3z", robe],
    ...FACE,
    ["M47.3 41q2.7-1.6 5.4 0-2.7 2.4-5.4 0z", RED],
    ["M41 32q0-8 9-8t9 8q-3-5-9-6.5-6 1.5-9 6.5z", GOLD],
    ["M41 24l-3-9 6 4 2-6 4 4 4-4 2 6 6-4-3 9q-9-3-18 0z", GOLD],
    ["M50 18l1.6 2-1.6 2-1.6-2z", robe],
    ["M76 60q-1-12 1-24M76 50q6-2 7-8-6 1-7 8z", "#3f8a4f"],
    ["M77 28a3 3 0 0 1 5 3 3 3 0 0 1-1 6 3 3 0 0 1-7 0 3 3 0 0 1-1-6 3 3 0 0 1 4-3z", RED],
    ["M77.5 32a2 2 0 1 0 .1 0z", GOLD],
    ["M73 57h6v5h-6z", SKIN],
  ],
  J: (robe, trim) => [
    ["M76.5 22h2v40h-2z", GOLD],
    ["M77.5 12l3 8-3 4-3-4zM78.5 25q5 1 6-3 2 7 0 13-1-4-6-4z", STEEL],
    ...body(trim, robe),
    ["M74 55h7v5h-7z", SKIN],
    ["M40 25q-4 9-3 15 2 4 6 2h14q4 2 6-2 1-6-3-15z", "#a8682a"],
    ["M41 47l9 3 9-3 2 5-7 3-4-4-4 4-7-3z", IVORY],
    ["M47 58h6M47.5 61.5h5", "none"],
    ...FACE,
    ["M47.5 41.3q2.5 1.2 5 0", "none"],
    ["M55 19q4-9 16-7-3 8-14 10z", IVORY],
    ["M38 25q-5-8 8-9.5 17-1 17 9.5z", robe],
    ["M39 24h22.5v3.5H39z", GOLD],
  ],
};

/** @param {string} rank */
export const isCourt = (rank) => rank in FIGURES;

/** @param {string} rank @param {string} suit */
export function court(rank, suit) {
  const [robe, trim] = "dh".includes(suit) ? [RED, BLUE] : [BLUE, RED];
  /** @param {string} [transform] */
  const half = (transform) =>
    svg("g", { transform }, ...FIGURES[rank](robe, trim).map(([d, fill]) => svg("path", { d, fill })));
  return svg(
    "g",
    { stroke: "#2a2230", "stroke-width": 0.6, "stroke-linejoin": "round", "stroke-linecap": "round" },
    svg("path", { d: "M26 9h62v82H74v40H12V49h14z", fill: "#fbf1d3", stroke: robe, "stroke-width": 0.9 }),
    half(),
    half("rotate(180 50 70)"),
  );
}
