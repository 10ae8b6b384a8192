/** Start or Resume, in the tray's place while no round is in play. @import {Orders} from "./orders.js" @import {View} from "../types.js" */

import { $, setText, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { AFTER_CHANGE_MS, settle } from "../tray/settle.js";
import { runsTable } from "./roles.js";

/** @param {Orders} orders @returns {View} */
export function starterView(orders) {
  const [box, start, changed] = [$("#starter"), $("#start"), watcher()];
  start.addEventListener("click", () => orders.give("start"));
  return (state) => {
    const { table, you, round } = state;
    const inPlay = round && !["result", "cancelled"].includes(round.phase);
    const stopped = ["waiting", "paused"].includes(table.status) && !table.paused_by_operator && !inPlay;
    const [hosts, waiting] = [runsTable(state), table.status === "waiting"];
    const shown = stopped && you !== null && (hosts || table.unattended);
    if (!changed(shown, hosts, waiting)) return;
    box.hidden = !shown;
    $(".dock").classList.toggle("starting", shown);
    settle($(".dock"), AFTER_CHANGE_MS);
    setText(start, waiting ? _("Start the tournament") : _("Resume"));
    const forHosts = waiting ? _("Start when everyone is in.") : _("The table is paused.");
    setText($("p", box), hosts ? forHosts : _("The host is away, so anyone may go on."));
  };
}
