/** The form that changes the next game's kind, length and style. Before Start, the next game is this one. @import {HostCommands} from "./commands.js" @import {View} from "../client/types.js" */

import { readChips } from "../game/money.js";
import { $, $$, setText, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { showProblem } from "./answers.js";

/** @param {HostCommands} commands @returns {View} */
export function nextGameView(commands) {
  const [box, changed] = [/** @type {HTMLDetailsElement} */ ($("#next-game")), watcher()];
  const form = /** @type {HTMLFormElement} */ ($("form", box));
  const [kind, style] = ["format", "style"].map((name) => /** @type {HTMLSelectElement} */ ($(`[name=${name}]`, form)));
  const has = (/** @type {string} */ trait) => kind.selectedOptions[0].hasAttribute(`data-${trait}`);

  function showFields() {
    for (const part of $$("[data-for-ends]", form)) part.hidden = !has("ends");
    for (const part of $$("[data-for-field]", form)) part.hidden = !has("has-field");
    if (has("ends")) form.tournament_rounds.value ||= kind.selectedOptions[0].dataset.hands;
  }
  kind.addEventListener("change", showFields);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const hands = has("ends") ? (readChips(form.tournament_rounds.value) ?? 0) / 100 : 0;
    if (has("ends") && !(hands && Number.isInteger(hands)))
      return showProblem("next_game", _("Type the number of hands, such as 14."));
    commands.send("next_game", {
      format: kind.value,
      style: style.value,
      tournament_rounds: hands,
      rebuys: form.rebuys.checked,
    });
  });

  return ({ table }, frame) => {
    if (frame.type === "ack" && frame.command?.action === "next_game") box.open = false;
    if (!changed(table.next_game, table.status === "waiting")) return;
    const { tournament_rounds: hands, ...next } = table.next_game;
    box.hidden = table.practice;
    [kind.value, style.value, form.tournament_rounds.value, form.rebuys.checked] = [
      next.format,
      next.style,
      hands || "",
      next.rebuys,
    ];
    showFields();
    const game = [kind.selectedOptions[0].text, hands && _("{hands} hands", { hands }), style.selectedOptions[0].text]
      .filter(Boolean)
      .join(" · ");
    setText(
      $("summary", box),
      table.status === "waiting" ? _("This game: {game}", { game }) : _("Next game: {game}", { game }),
    );
  };
}
