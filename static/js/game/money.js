/** Amounts are hundredths of a chip. */

import { LANGUAGE, numberFormat } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";

export const CHIP = 100;
const whole = numberFormat();
const exact = numberFormat({ minimumFractionDigits: 2 });
const short = new Intl.NumberFormat(LANGUAGE, { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} amount */
export const chips = (amount) => (amount % CHIP ? exact : whole).format(amount / CHIP);

/** In chips, and never more than the true amount. @param {number} amount */
export function firstThreeDigits(amount) {
  const dropped = 10 ** Math.max(String(Math.trunc(Math.abs(amount))).length - 3, 0);
  return (amount - (amount % dropped)) / CHIP;
}

/** Four digits are no longer than their short form, and Chinese has none for them. @param {number} amount */
export function shortChips(amount) {
  const hasFourDigits = String(Math.trunc(Math.abs(amount) / CHIP)).length === 4;
  return hasFourDigits ? chips(wholeChips(amount)) : short.format(firstThreeDigits(amount));
}

/** @param {number} amount */
export const signedChips = (amount) => (amount > 0 ? "+" : amount < 0 ? "−" : "") + chips(Math.abs(amount));

/** @param {number} amount */
export const wholeChips = (amount) => amount - (amount % CHIP);

const LONGEST_TYPED = 40;
const MOST_DIGITS = 9;
/** 1000, 1,000 or 1,00,000, perhaps followed by .00 */
const WHOLE = /^(\d+|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.00?)?$/;
/** 1.000, perhaps followed by ,00. Where that is how a thousand is written, 1,000 is one too: chips have no thousandths. */
const WHOLE_BY_POINTS = whole.format(1000) === "1.000" ? /^(\d+|[1-9]\d{0,2}(?:[. ]\d{3})+)(?:,00?)?$/ : null;
/** @type {Record<string, string>} */
const SEPARATORS = { "٬": ",", "،": ",", "’": "'", "٫": ".", "。": "." };

/** Unicode keeps each script's digits in a row, from 0 to 9. @param {string} digit */
function valueOfDigit(digit) {
  const place = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(place - before - 1))) before++;
  return String(before % 10);
}

/** @param {string} typed @returns {{amount: number | null, problem: string}} */
function read(typed) {
  /** @param {string} problem */
  const refused = (problem) => ({ amount: null, problem });
  if (typed.length > LONGEST_TYPED) return refused(_("That amount is too large."));
  const plain = typed
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Nd}/gu, valueOfDigit)
    .replace(/./g, (sign) => SEPARATORS[sign] ?? sign)
    .trim();
  if (!/^[\d,.' ]*\d[\d,.' ]*$/.test(plain)) return refused(_("Enter a number of chips, in digits."));
  const digits = (WHOLE_BY_POINTS?.exec(plain) ?? WHOLE.exec(plain))?.[1].replace(/\D/g, "");
  if (!digits) return refused(_("Chips are whole, with no decimals. Write a thousand as 1000 or 1,000."));
  if (Number(digits) >= 10 ** MOST_DIGITS) return refused(_("That amount is too large."));
  return Number(digits) ? { amount: Number(digits) * CHIP, problem: "" } : refused(_("Enter at least 1 chip."));
}

/** Reads 1000, "1,000", "1 000" or "١٠٠٠" as an amount; null for anything else. @param {string} typed */
export const readChips = (typed) => read(typed).amount;

/** Why `readChips` refuses it, in words. @param {string} typed */
export const amountProblem = (typed) => read(typed).problem;
