/** One person's pane in the panel. Whatever is tapped here is done to them alone. @import {HostCommands} from "./commands.js" @import {Roster} from "./roster.js" @import {Frame, State, View} from "../client/types.js" */

import { amountProblem, readChips } from "../game/money.js";
import { outranks, roleOf } from "../game/roles.js";
import { copyFrom } from "../lib/copy.js";
import { $, dialog, fill, h, isolated, setText, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { loopbackWarning } from "../lib/loopback.js";
import { AFTER_CHANGE_MS, settle } from "../lib/settle.js";
import { toast } from "../table/notices/messages.js";
import { showProblem } from "./answers.js";
import { summaryOf } from "./members-pane.js";
import { showPane } from "./panes.js";
import { redraw } from "./redraw.js";

/** @param {HostCommands} commands @param {State} state @param {Frame} member */
function controlsFor(commands, state, { player, nickname, computer, muted, may_admit, may_rebuy }) {
  const [fields, named] = [{ player }, { nickname: isolated(nickname) }];
  const [other, role] = [player !== state.you?.player, roleOf(state.table, player)];
  const [person, cohost] = [other && !computer, role === "cohost"];
  const appoints = person && state.table.host === state.you?.player;
  const likely = { fields, attributes: { class: "primary whole" } };
  return [
    may_admit && commands.control(_("Let in"), "admit", likely),
    may_rebuy && commands.control(_("Grant a rebuy"), "grant_rebuy", likely),
    !computer && commands.hideName(player),
    person && commands.control(_("Link to get back in"), "recovery_link", { fields }),
    person && commands.control(muted ? _("Unmute") : _("Mute"), muted ? "unmute" : "mute", { fields }),
    appoints &&
      commands.control(cohost ? _("Stop as co-host") : _("Make co-host"), "cohost", {
        fields: { player, on: !cohost },
      }),
    appoints &&
      !state.table.practice &&
      commands.control(_("Make host"), "hand_over", {
        fields,
        question: _("Hand this table over to {nickname}?", named),
      }),
    other &&
      commands.control(_("Remove"), "remove", {
        fields,
        question: _("Remove {nickname} from this table? Their chat is cleared too.", named),
        attributes: { class: "danger" },
      }),
  ];
}

/** @param {HostCommands} commands @param {Roster} roster @returns {{view: View, choose: (player: number) => void}} */
export function memberPane(commands, roster) {
  const [linkBox, controls] = [$("#member-link"), $("#member-controls")];
  const amount = /** @type {HTMLInputElement} */ ($("#top-up-amount"));
  const name = /** @type {HTMLInputElement} */ ($("#new-name"));
  const [summaryChanged, controlsChanged, nameChanged, removalChanged] = [watcher(), watcher(), watcher(), watcher()];
  const [teamBox, teamChanged] = [/** @type {HTMLSelectElement} */ ($("#member-team select")), watcher()];
  let chosen = 0;
  teamBox.addEventListener("change", () => commands.send("set_team", { player: chosen, text: teamBox.value }));

  /** @param {State | null} state */
  function draw(state) {
    const member = roster.find(chosen);
    if (!state || !member) return;
    if (summaryChanged(member, state.table)) fill($("#member-summary"), ...summaryOf(state.table, member));
    const allowed = !member.gone && outranks(state, chosen);
    $("#top-up").hidden = !allowed || state.table.format_traits.ends;
    $("#rename").hidden = !allowed || member.computer;
    if (nameChanged(chosen, member.nickname)) name.value = member.nickname;
    drawRemoved(state, member);
    $("#member-team").hidden = !allowed || !state.standings?.teams.length || state.table.status === "finished";
    if (teamChanged(chosen, member.team, state.table.teams)) {
      const options = state.table.teams.map(({ name: team, mark }) => h("option", { value: team }, `${mark} ${team}`));
      fill(teamBox, h("option", { value: "" }, _("No team")), ...options).value = member.team ?? "";
    }
    const buttons = allowed ? controlsFor(commands, state, member) : [];
    if (!controlsChanged(chosen, member.nickname, ...buttons.map((each) => each?.textContent))) return;
    redraw(controls, ...buttons);
    settle(dialog("#host"), AFTER_CHANGE_MS);
  }

  /** Removing can be undone, and does not keep anyone from coming back under another name. @param {State} state @param {Frame} member */
  function drawRemoved({ table }, { gone, player, computer }) {
    const [box, isOpen] = [$("#member-removed"), table.door === "anyone" && !computer];
    box.hidden = !gone;
    if (!removalChanged(gone, player, isOpen)) return;
    setText(
      $("p", box),
      isOpen ? _("They could come back under another name, unless you approve each new guest.") : "",
    );
    redraw(
      $("div", box),
      isOpen &&
        commands.control(_("Approve each new guest"), "set_door", {
          fields: { text: "approval" },
          attributes: { class: "primary whole" },
        }),
      commands.control(_("Undo: let them back in"), "readmit", { fields: { player }, attributes: { class: "whole" } }),
    );
  }

  $("#rename").addEventListener("submit", (event) => {
    event.preventDefault();
    commands.send("rename", { player: chosen, text: name.value });
  });

  /** @param {string} link */
  function showLink(link) {
    $("img", linkBox).setAttribute("src", `${new URL(link).pathname}qr.svg`);
    $("input", linkBox).setAttribute("value", link);
    linkBox.querySelector(".loopback")?.remove();
    linkBox.append(loopbackWarning(link) ?? "");
    linkBox.hidden = false;
    linkBox.scrollIntoView({ block: "end" });
  }

  $("#member-back").addEventListener("click", () => {
    showPane("people");
    /** @type {HTMLElement | null} */ (document.querySelector(`[data-member="${chosen}"]`))?.focus();
  });
  $("button", linkBox).addEventListener("click", () => copyFrom($("input", linkBox)) && toast(_("Link copied.")));
  $("#top-up").addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = readChips(amount.value);
    if (typed) commands.send("top_up", { player: chosen, amount: typed });
    else showProblem("top_up", amountProblem(amount.value));
  });

  return {
    choose(player) {
      chosen = player;
      linkBox.hidden = true;
      draw(commands.app.state);
      showPane("member");
      $("#member-back").focus();
    },
    view(state, frame) {
      if (["roster", "table", "renamed"].includes(frame.type)) draw(state);
      if (frame.type === "ack" && frame.link && frame.command?.player === chosen) showLink(frame.link);
      if (frame.type === "recovery" && frame.used && frame.player === chosen) linkBox.hidden = true;
    },
  };
}
