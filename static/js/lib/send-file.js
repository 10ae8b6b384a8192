/** Sends a form that holds a file, and turns whatever goes wrong into words. */

import { _ } from "./i18n.js";

/** @param {string | undefined} megabytes */
export const tooLarge = (megabytes) => _("A file can have {megabytes} MB at most.", { megabytes });

/**
 * The server's answer, or the reason why there is none.
 * @param {HTMLFormElement} form @param {FormData} body @param {string} accept
 * @returns {Promise<{text: string, problem?: undefined} | {problem: string}>}
 */
export async function sendFile(form, body, accept) {
  form.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(location.pathname, { method: "POST", body, headers: { Accept: accept } });
    const text = await response.text();
    if (response.ok) return { text };
    if (response.headers.get("Content-Type")?.includes("json")) return { problem: JSON.parse(text).error };
    if (response.status === 413) return { problem: _("The server does not take a file this large.") };
    const status = response.status;
    return { problem: _("The server refused that ({status}). Reload the page and try again.", { status }) };
  } catch {
    return { problem: _("That did not reach the server. Check the connection and try again.") };
  } finally {
    form.removeAttribute("aria-busy");
  }
}
