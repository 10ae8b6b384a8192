/** Lets a guest hand the dealing back to the dealer, once a host who dealt each card has gone. @import {HostCommands} from "./commands.js" @import {View} from "../client/types.js" */

import { mayGoOn, runsTable } from "../game/roles.js";
import { $, button, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { AFTER_TAP_MS, settle } from "../lib/settle.js";
import { pin } from "../table/notices/messages.js";

/** @param {HostCommands} commands @returns {View} */
export function absentHostView(commands) {
  const [inMenu, changed] = [$("#step-off"), watcher()]; // for someone who dismissed the notice
  function stepOff() {
    commands.send("step_off");
    settle($("#road-strip"), AFTER_TAP_MS); // it is under the notice, which is about to go
  }
  /** @type {HTMLElement | undefined} */
  let notice;
  inMenu.addEventListener("click", stepOff);
  return (state) => {
    const { terms, status } = state.table;
    const offered = terms.host_deals && status !== "closed" && mayGoOn(state) && !runsTable(state);
    if (!changed(offered)) return;
    inMenu.hidden = !offered;
    notice?.remove();
    if (offered) notice = pin("announcement", [_("The host is away."), " ", button(_("Let the dealer deal"), stepOff)]);
  };
}
