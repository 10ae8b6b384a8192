/** What is wrong with the connection, in words for a room. */

import { $, fill, watcher } from "../dom.js";
import { _ } from "../i18n.js";

const READING_MS = 2500;

export function connectionView() {
  const [banner, changed] = [$("#connection"), watcher()];
  /** @type {Record<string, string>} */
  const troubles = {
    reconnecting: _("Connection lost. Reconnecting…"),
    waiting: _("The table is waiting for its database. Your chips are safe."),
    full: _("The server is full. Trying again…"),
    shut_out: _("This screen can no longer show the table."),
    too_many_tabs: _("This table is open in too many of your tabs. Close some, then reload."),
  };
  return (/** @type {string} */ status) => {
    if (!changed(status)) return;
    document.body.dataset.connection = status;
    fill(banner, troubles[status]);
    if (status === "shut_out") setTimeout(() => location.replace("/tv/"), READING_MS);
    if (status === "signed_out") setTimeout(() => location.reload(), 500);
  };
}
