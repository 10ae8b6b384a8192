/** Numbers, lists and sentences as the page's language writes them. The server's are in table/services/common/formats.py. */

export const LANGUAGE = globalThis.document?.documentElement.lang || "en";

/** Spanish would leave a thousand ungrouped, beside a grouped ten thousand. @param {Intl.NumberFormatOptions} [options] */
export const numberFormat = (options) => new Intl.NumberFormat(LANGUAGE, { useGrouping: true, ...options });

const plain = numberFormat();
const percents = [0, 1, 2].map((digits) => numberFormat({ style: "percent", minimumFractionDigits: digits }));
const [sentence, row] = /** @type {const} */ (["long", "narrow"]).map(
  (style) => new Intl.ListFormat(LANGUAGE, { style }),
);

/** @param {number} number */
export const numberText = (number) => plain.format(number);

/** @param {number} share @param {number} [digits] after the point, up to 2 */
export const percent = (share, digits = 0) => percents[digits].format(share).replace("-", "−");

/** "Ann, Ben, and Cy". @param {string[]} items */
export const inSentence = (items) => sentence.format(items);

/** "Ann, Ben, Cy", where the language allows a list with no "and". @param {string[]} items */
export const inRow = (items) => row.format(items);

/** One after another, without those that are empty. A full-width stop brings its own space. @param {unknown[]} all */
export const sentences = (...all) =>
  all
    .filter(Boolean)
    .map(String)
    .reduce((said, next) => said + (/[^。！？]$/u.test(said) ? " " : "") + next, "");
