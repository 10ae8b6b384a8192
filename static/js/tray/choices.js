/**
 * The buttons of a turn, and of taking and leaving a seat. Leaving has a corner of its own, which no answer ever takes.
 * @import {App} from "../client/app.js" @import {State, Turn, View} from "../client/types.js"
 */

import { myTurn, termsOf } from "../client/store.js";
import { chips } from "../game/money.js";
import { TRAITS } from "../generated/game.js";
import { $, button, fill, h, setText, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/memory.js";
import { AFTER_CHANGE_MS, settle } from "../lib/settle.js";
import { toast } from "../table/notices/messages.js";
import { fundsOf } from "./funds.js";
import { placeOf } from "./seat.js";
import { outOfTournament, refillButton } from "./shortfall.js";
import { answerControl, pricesOf, usualPlay } from "./turn.js";

/** @param {App} app @returns {View} */
export function choicesView(app) {
  const [note, actions, leave] = [$("#choices .note"), $("#choices .actions"), $("#leave-seat")];
  const [changed, warned] = [watcher(), watcher()];
  let hinting = recall("hints", false);
  leave.addEventListener("click", () => app.awaits("leave") || app.send("leave"));

  function toggleHints() {
    hinting = !hinting;
    remember("hints", hinting);
    $("[data-hint]", actions).ariaPressed = String(hinting);
    app.dispatch({ type: "redraw" });
  }

  /** @param {State} state @param {Turn} turn @param {string[]} options */
  const turnControls = (state, turn, options) => [
    ...options.map((option) => answerControl(app, state, option)),
    turn.options.includes("draw") &&
      turn.hand === "banker" &&
      button(_("Hint"), toggleHints, { "data-hint": true, "aria-pressed": String(hinting) }),
  ];

  /** @param {ReturnType<typeof placeOf>} place */
  function seatControls({ seated, inLine, full, needsCompany }) {
    const sit = () => app.awaits("sit") || app.send("sit");
    return [
      !seated && !inLine && button(full ? _("Wait for a seat") : _("Take a seat"), sit, { class: "primary" }),
      needsCompany && h("button", { type: "button", "data-opens": "invite" }, _("Share this table")),
    ];
  }

  return (state) => {
    const [turn, seating, place] = [myTurn(state), TRAITS[termsOf(state).style].seated, placeOf(state)];
    const [{ balance, refillable, short }, prices] = [fundsOf(app, state), pricesOf(state)];
    const options = turn?.options.filter((option) => (prices[option] ?? 0) <= balance) ?? [];
    const refill = seating && refillable;
    const { seated, inLine, full, needsCompany } = place;
    if (
      changed(
        turn ? [state.round?.id, turn.number, options] : seating && [seated, inLine > 0, full, needsCompany],
        refill,
      )
    ) {
      const controls = turn ? turnControls(state, turn, options) : seating ? seatControls(place) : [];
      fill(actions, refill && refillButton(app), ...controls);
      settle(actions, AFTER_CHANGE_MS);
      document.body.classList.toggle("choosing", seating || actions.childElementCount > 0);
      // Never out of the chat box, where a space or Enter would then play the turn.
      if (turn && !(document.activeElement instanceof HTMLInputElement))
        actions.querySelector("button")?.focus({ preventScroll: true });
    }
    actions.ariaBusy = String(Boolean(app.answerOnItsWay));
    leave.hidden = !seated && !inLine;
    setText(leave, inLine ? _("Stop waiting") : _("Leave the seat"));

    const hint = turn && (hinting || turn.hand === "player") ? usualPlay(state, turn) : "";
    const [dearer] = turn?.options.filter((option) => !options.includes(option)) ?? [];
    const shortfall =
      dearer &&
      _("You have {balance}: too little for {amount}.", { balance: chips(balance), amount: chips(prices[dearer]) });
    const waiting = inLine && _("You are number {place} in line for a seat.", { place: inLine });
    const out = seating && short && state.table.format_traits.ends && outOfTournament(state);
    setText(
      note,
      hint ||
        out ||
        place.warning ||
        place.loss ||
        waiting ||
        (refill && _("You are out of chips.")) ||
        shortfall ||
        "",
    );
    note.classList.toggle("hint", hint !== "");
    note.classList.toggle("warning", !hint && Boolean(place.warning || place.loss));
    if (warned(place.warning) && place.warning) toast(place.warning);
  };
}
