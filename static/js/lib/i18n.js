/** Translations come from Django's catalog for the page's language. */

import { fetchJson } from "./fetch-json.js";
import { numberText } from "./formats.js";

const file = globalThis.document?.getElementById("catalog")?.getAttribute("href");
/** `forms` has the plural form of each count from 0 to 199. @type {{catalog?: Record<string, any>, forms?: number[]}} */
const { catalog = {}, forms = [] } = (file && (await fetchJson(file))) || {};

/** @param {string} words @param {Record<string, unknown>} values */
const filled = (words, values) =>
  words.replace(/\{(\w+)\}/g, (_match, name) =>
    typeof values[name] === "number" ? numberText(values[name]) : String(values[name]),
  );

/** @param {string} message @param {Record<string, unknown>} [values] for the {names} in it. Give an id as text, or it is grouped. */
export const _ = (message, values = {}) => filled(catalog[message] || message, values);

/** For an English word that means two things. @param {string} sense @param {string} message */
export const pgettext = (sense, message) => filled(catalog[`${sense}\x04${message}`] || message, {});

/** @param {string} one @param {string} several @param {number} count which is also {count} @param {Record<string, unknown>} [values] */
export function ngettext(one, several, count, values = {}) {
  const form = forms[count < 100 ? count : 100 + (count % 100)] ?? -1; // a fraction takes the last
  return filled(catalog[one]?.at(form) || (count === 1 ? one : several), { ...values, count });
}
