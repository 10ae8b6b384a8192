/** The buttons of a turn, and of taking and leaving a seat. @import {App} from "../app.js" @import {Frame, State, Turn, View} from "../types.js" */

import { $, button, fill, h, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { recall, remember } from "../memory.js";
import { CHIP, chips, readChips } from "../money.js";
import { bankerDraws, shownCards, thirdValue, total } from "../rules.js";
import { myTurn, termsOf } from "../store.js";
import { toast } from "./notices.js";

/** @param {State} state @param {Turn} turn */
function usualPlay({ round, peek }, turn) {
  if (!round || !turn.options.includes("draw")) return "";
  if (turn.hand === "player") {
    const points = total(peek?.cards ?? []);
    if (points === 5) return _("You have 5: your choice. Most players draw.");
    return points < 5
      ? _("You have {points}: you must draw.", { points })
      : _("You have {points}: you must stand.", { points });
  }
  const third = round.cards.find(({ hand, index }) => hand === "player" && index === 2);
  const draws = bankerDraws(total(shownCards(round, "banker")), thirdValue(third ? ["", "", third.card] : []));
  return draws ? _("The usual play is to draw.") : _("The usual play is to stand.");
}

/** @param {App} app @returns {View} */
export function choicesView(app) {
  const [box, changed] = [$("#choices"), watcher()];

  /** @param {string} type @param {string} label @param {number} suggested */
  function amountForm(type, label, suggested) {
    const input = h("input", {
      inputmode: "numeric",
      value: chips(suggested),
      "aria-label": _("Chips"),
      autocomplete: "off",
      onfocus: (event) => event.target.select(),
    });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const amount = readChips(input.value);
      if (amount) app.sendInRound(type, { amount });
      else toast(_("Enter a whole number of chips."));
    };
    return h("form", { onsubmit }, input, h("button", { class: "primary" }, label));
  }

  /** @param {State} state @param {Turn} turn */
  function turnControls(state, turn) {
    const [circle, terms] = [state.circle ?? {}, termsOf(state)];
    const affordable = Math.floor((state.you?.balance ?? 0) / CHIP) * CHIP;
    const open =
      circle.bank -
      (circle.covers ?? []).reduce((/** @type {number} */ all, /** @type {Frame} */ cover) => all + cover.amount, 0);
    /** @param {string} type @param {string} label @param {boolean} [primary] */
    const choice = (type, label, primary) =>
      button(label, () => app.sendInRound(type), { class: primary && "primary", "data-choice": type });
    /** @type {Record<string, () => HTMLElement | false>} */
    const controls = {
      bank: () => {
        if (circle.stage === "fresh")
          return amountForm(
            "bank",
            _("Stake the bank"),
            Math.max(terms.minimum, Math.min(100 * CHIP, terms.maximum, affordable)),
          );
        return choice(
          "bank",
          circle.stage === "continue"
            ? _("Go on")
            : _("Take the bank for {amount}", { amount: chips(circle.given_up) }),
          true,
        );
      },
      cover: () =>
        amountForm("cover", _("Cover"), Math.max(CHIP, Math.min(Math.floor(open / CHIP / 2) * CHIP, affordable))),
      banco: () => choice("banco", _("Banco {amount}", { amount: chips(circle.bank) })),
      pass: () => choice("pass", circle.stage === "continue" ? _("Take it out") : _("Pass")),
      draw: () => choice("draw", _("Draw a card")),
      stand: () => choice("stand", _("Stand")),
      deal: () => choice("deal", _("Deal the next card"), true),
    };
    const hinting = recall("hints", false);
    const hint = usualPlay(state, turn);
    const toggle = () => [remember("hints", !hinting), app.dispatch({ type: "redraw" })];
    return [
      ...turn.options.map((option) => controls[option]?.()),
      hint !== "" && button(_("Hint"), toggle, { "aria-pressed": String(hinting) }),
      hint !== "" && hinting && h("p", { class: "hint" }, hint),
    ];
  }

  /** @param {State} state */
  function seatControls({ circle, you }) {
    /** @type {Frame[]} */
    const seated = (circle?.seats ?? []).filter((/** @type {Frame | null} */ seat) => seat && !seat.leaving);
    const queued = (circle?.waiting ?? []).findIndex((/** @type {Frame} */ { player }) => player === you?.player);
    const share = seated.length < 2 && h("button", { type: "button", "data-opens": "invite" }, _("Share this table"));
    if (queued >= 0)
      return [
        h("p", { class: "hint" }, _("You are number {place} in line for a seat.", { place: queued + 1 })),
        button(_("Stop waiting"), () => app.send("leave")),
      ];
    if (seated.some(({ player }) => player === you?.player))
      return [button(_("Leave the seat"), () => app.send("leave")), share];
    const full = circle && !circle.seats.includes(null) && seated.length === circle.seats.length;
    return [button(full ? _("Wait for a seat") : _("Take a seat"), () => app.send("sit"), { class: "primary" }), share];
  }

  return (state) => {
    const [turn, { circle }] = [myTurn(state), state];
    const seating = termsOf(state).style === "chemin";
    if (!changed(turn, turn ? [state.peek, recall("hints", false)] : [circle?.seats, circle?.waiting], seating)) return;
    const controls = turn ? turnControls(state, turn) : seating ? seatControls(state) : [];
    fill(box, ...controls);
    document.body.classList.toggle("choosing", box.childElementCount > 0);
    // Never out of the chat box, where a space or Enter would then play the turn.
    if (turn && !(document.activeElement instanceof HTMLInputElement))
      box.querySelector("button")?.focus({ preventScroll: true });
  };
}
