/** The chips. Their look is in css/tray.css. */

import { h } from "../dom.js";
import { CHIP, shortChips } from "../money.js";

const LADDER = [1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000].map((chips) => chips * CHIP);
const COLOURS = 6;

/** @param {number} amount */
export function chip(amount) {
  const rung = Math.max(
    LADDER.findLastIndex((value) => value <= amount),
    0,
  );
  return h("span", { class: `chip chip-${rung % COLOURS}` }, shortChips(amount));
}

/** Up to six chips that are of use within the limits. @param {number} minimum @param {number} maximum */
export const denominations = (minimum, maximum) =>
  [minimum, ...LADDER.filter((value) => value > minimum && value <= maximum)].slice(0, COLOURS);
