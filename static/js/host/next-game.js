/** The form that changes the next game's kind, length and style. Before Start, the next game is this one. @import {HostCommands} from "./commands.js" @import {View} from "../client/types.js" */

import { readChips } from "../game/money.js";
import { $, setText, watcher } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { showProblem } from "./answers.js";

const USUAL_MINUTES = 30;

/** @param {HostCommands} commands @returns {View} */
export function nextGameView(commands) {
  const [box, changed] = [/** @type {HTMLDetailsElement} */ ($("#next-game")), watcher()];
  const form = /** @type {HTMLFormElement} */ ($("form", box));
  const [kind, style] = ["format", "style"].map((name) => /** @type {HTMLSelectElement} */ ($(`[name=${name}]`, form)));
  const has = (/** @type {string} */ trait) => kind.selectedOptions[0].hasAttribute(`data-${trait}`);

  const countsHands = () => has("ends") && !has("has-heats");

  function showFields() {
    $("[data-for-hands]", form).hidden = !countsHands();
    $("[data-for-minutes]", form).hidden = !has("has-heats");
    $("[data-for-rebuys]", form).hidden = !countsHands() || !has("has-field");
    if (countsHands()) form.tournament_rounds.value ||= kind.selectedOptions[0].dataset.hands;
    form.minutes.value ||= USUAL_MINUTES;
  }
  kind.addEventListener("change", showFields);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [hands, minutes] = [form.tournament_rounds, form.minutes].map(({ value }) => (readChips(value) ?? 0) / 100);
    if (![countsHands() ? hands : 1, has("has-heats") ? minutes : 1].every((count) => count && Number.isInteger(count)))
      return showProblem("next_game", _("Type a whole number, such as 14."));
    const length = countsHands() ? { tournament_rounds: hands } : has("has-heats") ? { minutes } : {};
    commands.send("next_game", { format: kind.value, style: style.value, rebuys: form.rebuys.checked, ...length });
  });

  return ({ table }, frame) => {
    if (frame.type === "ack" && frame.command?.action === "next_game") box.open = false;
    if (!changed(table.next_game, table.status === "waiting")) return;
    const { tournament_rounds: hands, minutes, ...next } = table.next_game;
    box.hidden = table.practice;
    for (const choice of [kind, style]) choice.value = String(next[/** @type {keyof typeof next} */ (choice.name)]);
    [form.tournament_rounds.value, form.rebuys.checked] = [hands || "", next.rebuys];
    form.minutes.value = minutes || "";
    showFields();
    const game = [
      kind.selectedOptions[0].text,
      hands && ngettext("{count} hand", "{count} hands", hands),
      minutes && ngettext("{count} minute", "{count} minutes", minutes),
      style.selectedOptions[0].text,
    ]
      .filter(Boolean)
      .join(" · ");
    setText(
      $("summary", box),
      table.status === "waiting" ? _("This game: {game}", { game }) : _("Next game: {game}", { game }),
    );
  };
}
