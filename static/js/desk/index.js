/** The host's desk. @import {App} from "../app.js" @import {View} from "../types.js" */

import { $, $$, dialog } from "../dom.js";
import { openDialog } from "../views/controls.js";
import { absentHostView } from "./absent-host.js";
import { answersView } from "./answers.js";
import { eveningView } from "./evening.js";
import { latecomersView } from "./latecomers.js";
import { memberPane } from "./member.js";
import { membersView } from "./members.js";
import { Orders } from "./orders.js";
import { showPane } from "./panes.js";
import { playAgainView } from "./play-again.js";
import { runsTable } from "./roles.js";
import { roomView } from "./room.js";
import { Roster } from "./roster.js";
import { starterView } from "./starter.js";

const CHANGES_MEMBERS = ["snapshot", "standings", "present", "table", "tournament", "topped_up", "renamed"];

/** @param {App} app @returns {View[]} */
export function deskViews(app) {
  const [panel, orders] = [dialog("#host"), new Orders(app)];
  const roster = new Roster(
    app.slug,
    () => panel.open,
    () => app.dispatch({ type: "roster" }),
  );
  const member = memberPane(orders, roster);
  for (const tab of $$("[data-tab]")) tab.addEventListener("click", () => showPane(tab.dataset.tab ?? ""));
  panel.addEventListener("opened", () => {
    showPane("evening");
    roster.reopen();
  });
  /** @param {string} pane */
  function openAt(pane) {
    openDialog("host");
    showPane(pane);
  }
  $("#invite-tv").addEventListener("click", () => openAt("room"));

  /** @type {View} */
  function frameView(state, frame) {
    const [hosts, closed] = [runsTable(state), state.table.status === "closed"];
    $("#host-toggle").hidden = !hosts;
    $("#invite-tv").hidden = !hosts || closed;
    if (frame.type === "renamed") roster.rename(frame);
    if (!panel.open) return;
    if (!hosts) panel.close();
    else if (closed && $("[data-pane=evening]").hidden) showPane("evening");
    if (CHANGES_MEMBERS.includes(frame.type) || (frame.type === "ack" && frame.command?.type === "host")) roster.load();
  }

  return [
    frameView,
    answersView(app),
    starterView(orders),
    playAgainView(orders),
    absentHostView(orders),
    latecomersView(() => openAt("people")),
    eveningView(orders, roster),
    membersView(orders, roster, member.choose),
    member.view,
    roomView(orders),
  ];
}
