/** The cards, drawn in a box of 100 by 140. */

import { svg } from "../lib/dom.js";
import { court, isCourt } from "./courts.js";

export const [WIDTH, HEIGHT] = [100, 140];

/** Each in a box of 100 by 100. @type {Record<string, string>} */
const SUITS = {
  h: "M50 94C20 68 4 51 4 31 4 16 15 7 28 7c10 0 18 6 22 16C54 13 62 7 72 7c13 0 24 9 24 24 0 20-16 37-46 63z",
  d: "M50 0Q67 29 89 50 67 71 50 100 33 71 11 50 33 29 50 0z",
  s: "M50 2C78 29 95 42 95 59c0 12-9 20-20 20-9 0-16-4-21-11 1 14 5 23 13 30H33c8-7 12-16 13-30-5 7-12 11-21 11C14 79 5 71 5 59 5 42 22 29 50 2z",
  c: "M50 3a21 21 0 0 0-15 36A21.5 21.5 0 1 0 46 69c-1 13-5 22-13 29h34c-8-7-12-16-13-29a21.5 21.5 0 1 0 11-30A21 21 0 0 0 50 3z",
};

/** @param {number[]} rows */
const sides = (...rows) =>
  rows.flatMap((y) => [
    [33, y],
    [67, y],
  ]);
/** @param {number[]} rows */
const middle = (...rows) => rows.map((y) => [50, y]);
/** The true layouts: a squeeze is read from how many pips lie along an edge. @type {Record<string, number[][]>} */
const PIPS = {
  2: middle(26, 114),
  3: middle(26, 70, 114),
  4: sides(26, 114),
  5: [...sides(26, 114), ...middle(70)],
  6: sides(26, 70, 114),
  7: [...sides(26, 70, 114), ...middle(48)],
  8: [...sides(26, 70, 114), ...middle(48, 92)],
  9: [...sides(24, 54, 86, 116), ...middle(70)],
  T: [...sides(24, 54, 86, 116), ...middle(39, 101)],
};
const INDEX = { "font-size": 27, "font-weight": 700, "text-anchor": "middle" };
const UPSIDE_DOWN = `rotate(180 ${WIDTH / 2} ${HEIGHT / 2})`;

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  const transform = `translate(${x} ${y}) scale(${(y > 70 ? -size : size) / 100}) translate(-50 -50)`;
  return svg("path", { d: SUITS[suit], transform });
}

export const blank = () =>
  svg("rect", { width: WIDTH, height: HEIGHT, rx: 8, fill: "#fffdf6", stroke: "#0003", "stroke-width": 0.6 });

/** @param {string} card @param {boolean} [indices] false while squeezing, when thumbs would cover them */
export function face(card, indices = true) {
  const [rank, suit] = card;
  /** @param {string} [transform] */
  const index = (transform) =>
    svg(
      "g",
      { transform },
      svg(
        "text",
        { x: 13, y: 27, ...INDEX, ...(rank === "T" && { textLength: 21, lengthAdjust: "spacingAndGlyphs" }) },
        rank.replace("T", "10"),
      ),
      pip(suit, 13, 39, 15),
    );
  const pips = PIPS[rank]?.map(([x, y]) => pip(suit, x, y, rank === "T" || rank === "9" ? 18 : 21));
  const centre = isCourt(rank) ? [court(rank, suit)] : (pips ?? [pip(suit, 50, 70, 46)]);
  const ink = "dh".includes(suit) ? "#c4182b" : "#16181d";
  return svg("g", { fill: ink }, blank(), ...centre, indices && index(), indices && index(UPSIDE_DOWN));
}

export function back() {
  const lattice = Array.from(
    { length: 35 },
    (_, i) => `M${18 + (i % 5) * 16} ${14 + Math.floor(i / 5) * 16}l8 8-8 8-8-8z`,
  );
  return svg(
    "g",
    {},
    blank(),
    svg("rect", { x: 5, y: 5, width: 90, height: 130, rx: 5, fill: "#7c1725" }),
    svg("path", { d: lattice.join(""), fill: "#942232", stroke: "#e6b95c55", "stroke-width": 0.7 }),
    svg("circle", { cx: 50, cy: 70, r: 17, fill: "#61101b", stroke: "#e6b95c", "stroke-width": 1.4 }),
    svg("path", { d: "M50 57q2 11 13 13-11 2-13 13-2-11-13-13 11-2 13-13z", fill: "#e6b95c" }),
  );
}

/** @param {SVGElement[]} parts */
export const cardSvg = (...parts) => svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, ...parts);
