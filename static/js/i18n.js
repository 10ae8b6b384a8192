/** Translations come from Django's catalog for the page's language. */

import { fetchJson } from "./dom.js";

const language = globalThis.document?.documentElement.lang ?? "en";
/** @type {Record<string, string>} */
const catalog = language === "en" ? {} : ((await fetchJson(`/words/${language}/`))?.catalog ?? {});

/** @param {string} message @param {Record<string, unknown>} [values] for the {names} in it */
export function _(message, values = {}) {
  return (catalog[message] || message).replace(/\{(\w+)\}/g, (_match, name) => String(values[name]));
}
