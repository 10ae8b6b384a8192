/** Translations come from Django's catalog for the page's language. */

import { fetchJson } from "./fetch-json.js";

const file = globalThis.document?.getElementById("catalog")?.getAttribute("href");
/** @type {Record<string, string>} */
const catalog = (file && (await fetchJson(file))) || {};

/** @param {string} message @param {Record<string, unknown>} [values] for the {names} in it */
export function _(message, values = {}) {
  return (catalog[message] || message).replace(/\{(\w+)\}/g, (_match, name) => String(values[name]));
}
