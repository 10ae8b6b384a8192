/** The host's controls. @import {App} from "../app.js" @import {Frame, View} from "../types.js" */

import { $, button, dialog, fetchJson, fill, h, isolated, nameOf, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { amountProblem, chips, readChips } from "../money.js";
import { toast } from "./notices.js";

/** @param {App} app @returns {View} */
export function hostView(app) {
  const [panel, changed] = [dialog("#host"), watcher()];
  const form = /** @type {HTMLFormElement} */ ($("#host-terms"));
  const topUp = /** @type {HTMLInputElement} */ ($("#top-up-amount"));
  /** @param {string} action @param {Frame} [fields] */
  const act = (action, fields) => app.send("host", { action, ...fields });
  /** @param {string} label @param {string} action @param {string} [question] @param {Frame} [fields] */
  const control = (label, action, question, fields) =>
    button(label, () => (!question || confirm(question)) && act(action, fields), { "data-host": action });

  /** @param {Frame} member */
  function memberRow({ player, nickname, chips: amount, muted }) {
    const give = () => {
      const typed = readChips(topUp.value);
      return typed ? act("top_up", { player, amount: typed }) : toast(amountProblem(topUp.value));
    };
    const named = { nickname: isolated(nickname) };
    const onOthers = [
      control(muted ? _("Unmute") : _("Mute"), muted ? "unmute" : "mute", "", { player }),
      control(_("Make host"), "hand_over", _("Hand this table over to {nickname}?", named), { player }),
      control(_("Remove"), "remove", _("Remove {nickname} from this table for good?", named), { player }),
    ];
    const controls = [
      !app.state?.table.tournament_rounds && button(_("Top up"), give),
      ...(player === app.state?.you?.player ? [] : onOthers),
    ];
    return h(
      "li",
      {},
      h("span", { class: "who" }, nameOf(nickname), ` · ${chips(amount)}`),
      h("span", { class: "buttons" }, ...controls),
    );
  }

  const membersChanged = watcher();
  async function loadMembers() {
    const standings = await fetchJson(`/api/tables/${app.slug}/standings/`);
    if (standings && membersChanged(standings.rows)) fill($("#members"), ...standings.rows.map(memberRow));
  }
  panel.addEventListener("opened", loadMembers);
  $("#start").addEventListener("click", () => act("start"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [minimum, maximum] = [readChips(form.minimum.value), readChips(form.maximum.value)];
    if (!minimum || !maximum) toast(amountProblem((minimum ? form.maximum : form.minimum).value));
    else if (minimum > maximum) toast(_("The maximum cannot be below the minimum."));
    else act("configure", { minimum, maximum, pace: form.pace.value || null });
  });

  return ({ table, you }, frame) => {
    const hostActed = frame.type === "ack" && frame.command?.type === "host";
    if (panel.open && (hostActed || ["standings", "snapshot"].includes(frame.type))) loadMembers();
    if (frame.type === "ack" && frame.command?.action === "configure")
      toast(_("Saved. It applies from the next round."));
    if (!changed(table, you?.player)) return;
    const isHost = you !== null && table.host === you.player && table.status !== "closed";
    $("#host-toggle").hidden = !isHost;
    $("#start").hidden = !isHost || table.paused_by_operator || !["waiting", "paused"].includes(table.status);
    $("#start").textContent = table.status === "waiting" ? _("Start the tournament") : _("Resume");
    if (!isHost || table.status === "finished") panel.close();
    $("#top-up").hidden = table.tournament_rounds > 0;
    form.minimum.value = chips(table.terms.minimum);
    form.maximum.value = chips(table.terms.maximum);
    form.pace.value = table.pace ?? "";
    /** @type {Record<string, HTMLElement>} */
    const play = {
      waiting: control(_("Start the tournament"), "start"),
      open: control(_("Pause after this round"), "pause"),
      paused: table.paused_by_operator
        ? button(_("Paused by the operator"), () => {}, { disabled: true })
        : control(_("Resume"), "resume"),
      finished: control(_("Play again"), "play_again"),
    };
    fill(
      $("#host-controls"),
      play[table.status],
      table.terms.host_deals
        ? control(_("Let the dealer deal"), "step_off")
        : control(_("Deal each card myself"), "step_on"),
      table.door_locked ? control(_("Unlock the door"), "unlock") : control(_("Lock the door"), "lock"),
      control(_("Replace the invitation"), "replace_invitation", _("The old link and code will stop working. Go on?")),
      control(_("Close the table"), "close", _("Close this table for good?")),
    );
  };
}
