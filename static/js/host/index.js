/** The host's panel. @import {App} from "../client/app.js" @import {View} from "../client/types.js" */

import { runsTable } from "../game/roles.js";
import { $, $$, dialog } from "../lib/dom.js";
import { openDialog } from "../table/dialogs.js";
import { absentHostView } from "./absent-host.js";
import { answersView } from "./answers.js";
import { HostCommands } from "./commands.js";
import { doorView } from "./door-pane.js";
import { eveningView } from "./evening-pane.js";
import { latecomersView } from "./latecomers.js";
import { memberPane } from "./member-pane.js";
import { membersView } from "./members-pane.js";
import { nextGameView } from "./next-game.js";
import { showPane } from "./panes.js";
import { playAgainView } from "./play-again.js";
import { roomView } from "./room-pane.js";
import { Roster } from "./roster.js";
import { startButtonView } from "./start-button.js";
import { streamView } from "./stream-pane.js";
import { teamsFormView } from "./teams-form.js";
import { termsFormView } from "./terms-form.js";

const CHANGES_MEMBERS = ["snapshot", "standings", "present", "table", "tournament", "topped_up", "renamed"];

/** @param {App} app @returns {View[]} */
export function hostPanelViews(app) {
  const [panel, commands] = [dialog("#host"), new HostCommands(app)];
  const roster = new Roster(
    app.slug,
    () => panel.open,
    () => app.dispatch({ type: "roster" }),
  );
  const member = memberPane(commands, roster);
  let isWanted = false;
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
    const { table, present } = state;
    // Alone with the computer there is nothing to host, unless the table was left paused.
    isWanted ||= !table.practice || present.players - present.computers > 1 || table.status === "paused";
    $("#host-toggle").hidden = !hosts || !isWanted;
    for (const control of $$("#invite [data-for-hosts]")) control.hidden = !hosts || !isWanted || closed;
    if (frame.type === "renamed") roster.rename(frame);
    if (!panel.open) return;
    if (!hosts) panel.close();
    else if (closed && $("[data-pane=evening]").hidden) showPane("evening");
    if (CHANGES_MEMBERS.includes(frame.type) || (frame.type === "ack" && frame.command?.type === "host")) roster.load();
  }

  return [
    frameView,
    answersView(app),
    startButtonView(commands),
    playAgainView(commands),
    absentHostView(commands),
    latecomersView(() => openAt("people")),
    eveningView(commands, roster),
    membersView(commands, roster, member.choose),
    member.view,
    roomView(commands),
    streamView(commands),
    termsFormView(commands),
    doorView(commands, () => openAt("door")),
    nextGameView(commands),
    teamsFormView(commands),
  ];
}
