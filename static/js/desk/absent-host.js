/** Lets a guest hand the dealing back to the dealer, once a host who dealt each card has gone. @import {Orders} from "./orders.js" @import {View} from "../types.js" */

import { $, button, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { AFTER_TAP_MS, settle } from "../tray/settle.js";
import { pin } from "../views/notices.js";
import { mayGoOn, runsTable } from "./roles.js";

/** @param {Orders} orders @returns {View} */
export function absentHostView(orders) {
  const [inMenu, changed] = [$("#step-off"), watcher()]; // for someone who dismissed the notice
  function stepOff() {
    orders.give("step_off");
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
