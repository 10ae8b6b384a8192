/** Amounts are hundredths of a chip. */

export const CHIP = 100;
const whole = new Intl.NumberFormat("en");
const exact = new Intl.NumberFormat("en", { minimumFractionDigits: 2 });
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} amount */
export const chips = (amount) => (amount % CHIP ? exact : whole).format(amount / CHIP);

/** Three digits at most, and never more than the true amount. @param {number} amount */
export function shortChips(amount) {
  const dropped = 10 ** Math.max(String(Math.trunc(Math.abs(amount))).length - 3, 0);
  return short.format((amount - (amount % dropped)) / CHIP);
}

/** @param {number} amount */
export const signedChips = (amount) => (amount > 0 ? "+" : amount < 0 ? "−" : "") + chips(Math.abs(amount));

/** Reads 1000, "1,000" or "1 000" as an amount; null for anything else. @param {string} typed */
export function readChips(typed) {
  const plain = typed.normalize("NFKC").trim();
  const amount = /^(\d{1,9}|\d{1,3}([, ']\d{3}){1,2})$/.test(plain) ? Number(plain.replace(/\D/g, "")) * CHIP : 0;
  return amount || null;
}
