/** The TV address, for a stream. @import {HostCommands} from "./commands.js" @import {View} from "../client/types.js" */

import { runsTable } from "../game/roles.js";
import { copyFrom } from "../lib/copy.js";
import { $, dialog, watcher } from "../lib/dom.js";
import { fetchJson } from "../lib/fetch-json.js";
import { _ } from "../lib/i18n.js";
import { toast } from "../table/notices/messages.js";
import { redraw } from "./redraw.js";

/** @param {HostCommands} commands @returns {View} */
export function streamView(commands) {
  const [box, changed] = [$("#tv-address"), watcher()];
  const [link, overlay] = /** @type {HTMLInputElement[]} */ ([$("[readonly]", box), $("[type=checkbox]", box)]);
  let [address, asked] = ["", 0];

  function show() {
    link.value = address && address + (overlay.checked ? "?overlay" : "");
    link.placeholder = address ? "" : _("Loading…");
  }

  async function load() {
    const asking = ++asked;
    address = "";
    show();
    const found = box.hidden ? null : await fetchJson(`/api/tables/${commands.app.slug}/tv-address/`);
    if (asking !== asked) return;
    address = found?.address ?? "";
    show();
    if (!found) link.placeholder = _("It could not be loaded. Close this and try again.");
  }

  overlay.addEventListener("change", show);
  $("button", box).addEventListener("click", () => address && copyFrom(link) && toast(_("Link copied.")));
  dialog("#host").addEventListener("opened", load);
  return (state) => {
    const isOffered = state.table.has_tv_address && runsTable(state);
    if (!changed(isOffered)) return;
    box.hidden = !isOffered;
    load();
    const question = _("Every screen that uses this address will go blank. Withdraw it?");
    redraw(
      $("#stream-controls"),
      isOffered
        ? commands.control(_("Withdraw the address"), "tv_address", { fields: { on: false }, question })
        : commands.control(_("Get a TV address"), "tv_address", { fields: { on: true } }),
    );
  };
}
