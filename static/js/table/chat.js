/** Chat and quick reactions. @import {App} from "../client/app.js" @import {Team} from "../generated/frames.js" @import {View} from "../client/types.js" */

import { outranks } from "../game/roles.js";
import { teamMark, teamOf } from "../game/teams.js";
import { REACTIONS } from "../generated/game.js";
import { $, button, fill, h, nameOf } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { AFTER_CHANGE_MS, AFTER_TAP_MS, settle } from "../lib/settle.js";

/** Only if it differs, since a screen reader reads out whatever is added to the log. @param {HTMLElement} speaker @param {string} nickname @param {Team} [team] */
function showSpeaker(speaker, nickname, team) {
  const shown = JSON.stringify([nickname, team]);
  if (speaker.dataset.shown !== shown) fill(speaker, teamMark(team), nameOf(nickname)).dataset.shown = shown;
}

/** @param {App} app @returns {View} */
export function chatView(app) {
  const [log, form, toggle] = [$("#chat-lines"), $("#chat-form"), $("#side-toggle")];
  const input = /** @type {HTMLInputElement} */ ($("input", form));
  fill(
    $("#reactions"),
    ...Object.entries(REACTIONS).map(([text, label]) =>
      button(text, () => [app.send("chat", { text }), settle($("#reactions"), AFTER_CHANGE_MS)], {
        "aria-label": label,
      }),
    ),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim()) app.send("chat", { text: input.value });
    input.value = "";
  });
  toggle.addEventListener("click", () => {
    const opened = document.body.classList.toggle("side-open");
    toggle.ariaExpanded = String(opened);
    settle(opened ? toggle : document.body, AFTER_CHANGE_MS); // a second tap would shut it, or bet on a spot behind it
    toggle.classList.remove("unread");
    log.scrollTop = log.scrollHeight;
  });
  $("#side-close").addEventListener("click", () => [toggle.click(), toggle.focus()]);
  /** @type {Map<number, HTMLElement>} */
  const lines = new Map();

  /** @param {number} line @param {string} text */
  function deleteButton(line, text) {
    const remove = () => {
      if (!confirm(`${_("Delete this line for everyone?")}\n\n${text}`)) return;
      settle(log, AFTER_TAP_MS); // the next line moves up
      app.send("host", { action: "delete_chat", line });
    };
    return button("✕", remove, { class: "delete", "aria-label": _("Delete this line") });
  }

  return (state, frame) => {
    const { chat, you, table } = state;
    if (frame.type === "refused" && frame.command?.type === "chat") input.value ||= frame.command.text;
    if (!["snapshot", "chat", "chat_removed", "renamed", "table"].includes(frame.type)) return;
    form.hidden = !you;
    input.disabled = Boolean(you?.muted);
    input.placeholder = you?.muted ? _("You have been muted.") : _("Say something…");
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    for (const [line, element] of lines) {
      if (!chat.some((said) => said.line === line) && lines.delete(line)) element.remove();
    }
    for (const { line, colour, text } of chat.filter((said) => !lines.has(said.line))) {
      const speaker = h("span", { class: "who", "data-colour": colour });
      lines.set(line, log.appendChild(h("p", {}, speaker, " ", h("bdi", {}, text))));
    }
    for (const said of chat) {
      const { line, player, nickname, text } = said;
      const [element, allowed] = [lines.get(line), table.status !== "closed" && outranks(state, player)];
      if (element) showSpeaker($(".who", element), nickname, teamOf(state, said));
      const control = element?.querySelector(".delete");
      if (!allowed) control?.remove();
      else if (!control) element?.append(deleteButton(line, text));
    }
    if (atEnd) log.scrollTop = log.scrollHeight;
    const isNews = frame.type === "chat" && frame.player !== you?.player && !frame.reaction;
    if (isNews && toggle.ariaExpanded !== "true") toggle.classList.add("unread");
  };
}
