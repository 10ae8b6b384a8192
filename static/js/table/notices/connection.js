/** The state of the connection, in words. @import {App} from "../../client/app.js" */

import { sum } from "../../client/store.js";
import { $, $$, fill, h, watcher, withNames } from "../../lib/dom.js";
import { fetchJson } from "../../lib/fetch-json.js";
import { sentences } from "../../lib/formats.js";
import { _ } from "../../lib/i18n.js";
import { isPlayers, unconfirmedText } from "./unconfirmed.js";

/** @type {Record<string, string>} */
export const TROUBLES = {
  reconnecting: _("Connection lost. Reconnecting…"),
  waiting: _("The table is waiting for its database. Your chips are safe."),
  full: _("The server is full. Trying again…"),
  shut_out: _("You can no longer be at this table."),
  too_many_tabs: _("This table is open in too many of your tabs. Close some, then reload."),
};

/** A private table shuts a socket out and gives no reason. Its door has one, or else the account has. @param {HTMLElement} banner @param {string} slug */
async function explainShutOut(banner, slug) {
  const { text, may_sign_in } = (await fetchJson("/account/news/")) ?? {};
  const [href, label] = may_sign_in ? [`/sign-in/?next=${location.pathname}`, _("Sign in")] : ["/", _("Lobby")];
  if (text) fill(banner, h("span", {}, ...withNames(text), h("a", { href }, label)));
  else if (await fetchJson(`/api/tables/${slug}/place/`)) location.replace(`/t/${slug}/place/`);
}

/** The banner: what is wrong with the connection, and what the table has not confirmed. @param {App} app */
export function connectionView(app) {
  const [banner, changed] = [$("#connection"), watcher()];
  return (/** @type {string} */ status) => {
    const { pending, overdue } = app.socket;
    const waiting = [...pending.values()].filter(isPlayers);
    const inDoubt = waiting.some(({ id }) => overdue.has(id));
    const doubt = inDoubt ? unconfirmedText(waiting, sum(app.state?.you?.stakes ?? {})) : "";
    if (!changed(status, doubt)) return;
    document.body.dataset.connection = status;
    document.body.toggleAttribute("data-unconfirmed", inDoubt);
    const words = sentences(TROUBLES[status], doubt);
    const wayOut = status === "shut_out" && h("a", { href: "/" }, _("Lobby"));
    fill(banner, words ? h("span", {}, ...withNames(words), wayOut) : null);
    if (status === "shut_out") explainShutOut(banner, app.slug);
    // A dialog covers the banner.
    for (const panel of $$("#everyone, #all-standings")) panel.dataset.trouble = TROUBLES[status] ?? "";
  };
}
