/** How the lab writes its numbers. */

import { CHIP, chips, signedChips } from "../game/money.js";
import { percent } from "../lib/formats.js";

/** Something rare never rounds to never, nor something likely to always. @param {number} share */
export const howOften = (share) => percent(share, share % 1 === 0 ? 0 : Math.min(share, 1 - share) < 0.01 ? 2 : 1);

/** To the chip, unless it is under ten. @param {number} amount */
const rounded = (amount) => (Math.abs(amount) < 10 * CHIP ? Math.round(amount) : Math.round(amount / CHIP) * CHIP);

/** @param {number} amount */
export const aboutChips = (amount) => chips(rounded(amount));

/** @param {number} amount */
export const aboutSigned = (amount) => signedChips(rounded(amount) || 0);
