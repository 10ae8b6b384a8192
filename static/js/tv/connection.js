/** What is wrong with the connection, in words for a room. */

import { $, $$, fill, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { TROUBLES } from "../table/notices/connection.js";

const READING_MS = 2500;

export function tvConnectionView() {
  const [banner, changed] = [$("#connection"), watcher()];
  /** @type {Record<string, string>} */
  const troubles = { ...TROUBLES, shut_out: _("This screen can no longer show the table.") };
  return (/** @type {string} */ status) => {
    if (!changed(status)) return;
    document.body.dataset.connection = status;
    fill(banner, troubles[status]);
    if (status === "shut_out") for (const part of $$("#screen > :not(#connection)")) part.style.display = "none";
    // A stream's viewers must not be shown a code with which they could pair it.
    if (status === "shut_out" && !("streamed" in document.body.dataset))
      setTimeout(() => location.replace("/tv/"), READING_MS);
    if (status === "signed_out") setTimeout(() => location.reload(), 500);
  };
}
