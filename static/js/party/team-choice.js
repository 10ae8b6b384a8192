/** A guest's team: asking them for it, and showing it. @import {App} from "../client/app.js" @import {View} from "../client/types.js" */

import { teamMark } from "../game/teams.js";
import { $, $$, dialog, fill, h, isolated, keepingFocus, nameOf, watcher, withNames } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { openDialog } from "../table/dialogs.js";

/** @param {App} app @returns {View} */
export function teamChoiceView(app) {
  const [box, list, changed] = [dialog("#team-choice"), $("#team-choice .buttons"), watcher()];
  let hasAsked = false;
  return ({ you, table }, frame) => {
    if (frame.type === "ack" && frame.command?.type === "team") box.close();
    if (!changed(table.teams, table.team_rule, you?.team, you?.playing, table.status)) return;
    const own = table.teams.find(({ name }) => name === you?.team);
    const mayPick = Boolean(
      you?.playing && table.teams.length && table.status !== "closed" && (!own || table.team_rule === "choice"),
    );
    for (const opener of /** @type {HTMLButtonElement[]} */ ($$("[data-opens=team-choice]"))) {
      [opener.hidden, opener.disabled] = [!own && !mayPick, !mayPick];
      fill(
        opener,
        own
          ? h("span", {}, teamMark(own), ...withNames(_("Team {team}", { team: isolated(own.name) })))
          : _("Pick your team"),
      );
    }
    const choices = table.teams.map((team) => {
      const onclick = () => app.awaits("team") || app.send("team", { team: team.name });
      return h(
        "button",
        { type: "button", name: team.name, onclick, "aria-pressed": String(team === own) },
        teamMark(team),
        nameOf(team.name),
      );
    });
    keepingFocus(list, () => fill(list, ...choices));
    if (!mayPick || own || hasAsked || document.querySelector("dialog[open]") || table.status === "finished") return;
    hasAsked = true;
    openDialog("team-choice");
  };
}
