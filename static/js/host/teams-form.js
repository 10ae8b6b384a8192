/** The table's teams. @import {HostCommands} from "./commands.js" @import {View} from "../client/types.js" */

import { $, setText, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** @param {HostCommands} commands @returns {View} */
export function teamsFormView(commands) {
  const [box, changed] = [/** @type {HTMLDetailsElement} */ ($("#teams-form")), watcher()];
  const form = /** @type {HTMLFormElement} */ ($("form", box));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    commands.send("set_teams", { text: form.teams.value, rule: form.rule.value });
  });
  return ({ table }, frame) => {
    if (frame.type === "ack" && frame.command?.action === "set_teams") box.open = false;
    if (!changed(table.teams, table.team_rule, table.format_traits)) return;
    const count = table.teams.length;
    box.hidden = !table.format_traits.has_field;
    [form.teams.value, form.rule.value] = [table.teams.map(({ name }) => name).join("\n"), table.team_rule];
    setText($("summary", box), count ? _("Teams: {count}", { count }) : _("Teams: none"));
  };
}
