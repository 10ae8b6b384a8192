/** The chips: one face up, or a stack seen from the side. Their look is in css/scene/chips.css. */

import { CHIP, firstThreeDigits } from "../game/money.js";
import { h, svg } from "../lib/dom.js";

export const LADDER = [1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000].map((chips) => chips * CHIP);
/** A colour for each rung, dark enough for white figures. */
export const FACES = [
  "#5d6673",
  "#c01f30",
  "#15793f",
  "#1c1d24",
  "#6a35b0",
  "#a36405",
  "#0f6f8a",
  "#b02a75",
  "#2a45b8",
  "#7a3f1c",
];
/** Casinos print 5K on a chip whatever they speak, and no more would fit. */
const FIGURES = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const [MOST_IN_STACK, THICKNESS] = [6, 3.1];

/** @param {number} amount */
const rungOf = (amount) => Math.max(LADDER.filter((value) => value <= amount).length - 1, 0);

/** @param {number} amount */
export function chip(amount) {
  const element = h("span", { class: "chip disc" }, FIGURES.format(firstThreeDigits(amount)));
  element.style.setProperty("--face", FACES[rungOf(amount)]);
  return element;
}

/** The rungs of the fewest chips that make an amount, the largest first. A tall stack leaves off its small change. @param {number} amount */
export function changeFor(amount) {
  const rungs = [];
  let rest = Math.max(amount, CHIP);
  while (rest >= CHIP && rungs.length < MOST_IN_STACK) {
    rungs.push(rungOf(rest));
    rest -= LADDER[rungOf(rest)];
  }
  return rungs;
}

/** @param {number[]} rungs from the bottom up @param {number} x @param {number} y of its foot */
function column(rungs, x, y) {
  const sides = rungs.flatMap((rung, level) => {
    const left = x - 16 + (level % 3 === 1 ? 0.7 : 0);
    const at = y - level * THICKNESS;
    return [
      svg("path", {
        d: `M${left} ${at - THICKNESS}v${THICKNESS}a16 8.5 0 0 0 32 0v${-THICKNESS}z`,
        fill: FACES[rung],
        class: "side",
      }),
      svg("path", {
        d: `M${left} ${at - THICKNESS / 2}a16 8.5 0 0 0 32 0`,
        class: "inserts",
        "stroke-dashoffset": level * 4.3,
      }),
    ];
  });
  const top = { cx: x, cy: y - rungs.length * THICKNESS };
  return [
    svg("ellipse", { cx: x + 1, cy: y + 2, rx: 17.5, ry: 9, fill: "#0005" }),
    ...sides,
    svg("ellipse", { ...top, rx: 16, ry: 8.5, fill: FACES[rungs[rungs.length - 1]], class: "top" }),
    svg("ellipse", { ...top, rx: 14.2, ry: 7.3, class: "inserts" }),
    svg("ellipse", { ...top, rx: 9, ry: 4.5, class: "inlay" }),
  ];
}

/** @param {number} amount @param {boolean} [heaped] as several people's chips, in three low stacks */
export function chipStack(amount, heaped = false) {
  const rungs = changeFor(amount);
  const parts = heaped
    ? [18, 6, 28].flatMap((x, at) => column(rungs.slice(at % rungs.length).slice(0, 2), x, at ? 33 : 27))
    : column(rungs, 18, 33);
  return svg("svg", { viewBox: "0 0 36 44", class: "chip-stack", "aria-hidden": "true" }, ...parts);
}
