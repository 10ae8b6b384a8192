/** The answers to a turn. @import {App} from "../client/app.js" @import {State, Turn} from "../client/types.js" */

import { termsOf } from "../client/store.js";
import { amountProblem, CHIP, chips, readChips, wholeChips } from "../game/money.js";
import { bankerDraws, shownCards, thirdValue, total } from "../game/rules.js";
import { button, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { toast } from "../table/notices/messages.js";

const USUAL_BANK = 100 * CHIP;

/** @param {State} state @param {Turn} turn */
export function usualPlay({ round, peek }, turn) {
  if (!round || !turn.options.includes("draw")) return "";
  if (turn.hand === "player") {
    if (!peek) return "";
    const points = total(peek.cards);
    if (points === 5) return _("You have 5: your choice. Most players draw.");
    return points < 5
      ? _("You have {points}: you must draw.", { points })
      : _("You have {points}: you must stand.", { points });
  }
  const third = round.cards.find(({ hand, index }) => hand === "player" && index === 2);
  const draws = bankerDraws(total(shownCards(round, "banker")), thirdValue(third ? ["", "", third.card] : []));
  return draws ? _("The usual play is to draw.") : _("The usual play is to stand.");
}

/** The least that each answer would take from a player's chips. @param {State} state @returns {Record<string, number>} */
export function pricesOf(state) {
  const { circle } = state;
  if (!circle) return {};
  const bank = circle.stage === "fresh" ? termsOf(state).minimum : circle.stage === "continue" ? 0 : circle.given_up;
  return { bank, cover: CHIP, banco: circle.bank };
}

/** @param {App} app @param {string} type @param {string} label @param {number} suggested */
function amountForm(app, type, label, suggested) {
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
    else toast(amountProblem(input.value));
  };
  return h("form", { onsubmit }, input, h("button", { class: "primary", "data-choice": type }, label));
}

/** @param {App} app @param {State} state @param {string} option @returns {HTMLElement | false} */
export function answerControl(app, state, option) {
  /** @param {string} label @param {boolean} [primary] */
  const choice = (label, primary) =>
    button(label, () => app.sendInRound(option), { class: primary && "primary", "data-choice": option });
  if (option === "deal") return choice(_("Deal the next card"), true);
  const [{ circle, you }, { minimum, maximum }] = [state, termsOf(state)];
  if (!circle || !you) return false;
  const affordable = wholeChips(you.balance);
  switch (option) {
    case "bank":
      if (circle.stage === "continue") return choice(_("Risk it again"), true);
      if (circle.stage !== "fresh") return choice(_("Put up {amount}", { amount: chips(circle.given_up) }), true);
      return amountForm(app, option, _("Be the banker"), Math.max(minimum, Math.min(USUAL_BANK, maximum, affordable)));
    case "cover": {
      const open = circle.covers.reduce((left, { amount }) => left - amount, circle.bank);
      return amountForm(app, option, _("Bet"), Math.max(CHIP, Math.min(wholeChips(open / 2), affordable)));
    }
    case "banco":
      return choice(_("Banco: all {amount}", { amount: chips(circle.bank) }));
    case "pass":
      return choice(circle.stage === "continue" ? _("Keep it") : _("Pass"));
    case "draw":
      return choice(_("Draw a card"));
    case "stand":
      return choice(_("No card"));
    default:
      return false;
  }
}
