/** How the lab writes its numbers. */

import { CHIP, chips, signedChips } from "../game/money.js";

/** @param {number} share @param {number} digits */
export const percent = (share, digits) => `${(100 * share).toFixed(digits)}%`.replace("-", "−");

/** Something rare never rounds to never, nor something likely to always. @param {number} share */
export const howOften = (share) => percent(share, share % 1 === 0 ? 0 : Math.min(share, 1 - share) < 0.01 ? 2 : 1);

/** @param {number} count */
export const grouped = (count) => chips(count * CHIP);

/** To the chip, unless it is under ten. @param {number} amount */
const rounded = (amount) => (Math.abs(amount) < 10 * CHIP ? Math.round(amount) : Math.round(amount / CHIP) * CHIP);

/** @param {number} amount */
export const aboutChips = (amount) => chips(rounded(amount));

/** @param {number} amount */
export const aboutSigned = (amount) => signedChips(rounded(amount) || 0);
