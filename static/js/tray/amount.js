/** The dialog for a typed amount, and All in. @import {App} from "../client/app.js" @import {View} from "../client/types.js" @import {Rack} from "./rack.js" */

import { amountProblem, chips, readChips } from "../game/money.js";
import { refusalText } from "../game/refusals.js";
import { $, dialog, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { AFTER_CHANGE_MS, settle } from "../lib/settle.js";
import { toast } from "../table/notices/messages.js";
import { fundsOf, limitsOf, rackLimitsOf } from "./funds.js";
import { ALL_IN } from "./rack.js";

/** @param {App} app @param {Rack} rack @returns {View} */
export function amountView(app, rack) {
  const [box, input] = [dialog("#amount"), /** @type {HTMLInputElement} */ ($("#amount input"))];

  /** @param {string} words */
  function complain(words) {
    setText($("#amount-problem"), words);
    input.setAttribute("aria-invalid", String(words !== ""));
  }

  function showLimits() {
    if (!app.state) return;
    const { minimum, maximum, compulsory } = limitsOf(app.state);
    const figures = { minimum: chips(minimum), maximum: chips(maximum), balance: chips(app.expected.balance) };
    setText(
      $("#amount-limits"),
      compulsory
        ? _("Player or Banker takes at least {minimum}, and has no maximum. You have {balance}.", figures)
        : _("From {minimum} to {maximum}. You have {balance}.", figures),
    );
  }

  /** @param {number} amount */
  function limitBrokenBy(amount) {
    if (!app.state) return "";
    const { minimum, maximum } = rackLimitsOf(app.state);
    if (amount < minimum) return refusalText({ code: "below_minimum", limit: minimum });
    if (amount > maximum) return refusalText({ code: "above_maximum", limit: maximum });
    return amount > fundsOf(app, app.state).stack ? refusalText({ code: "insufficient_chips" }) : "";
  }

  /** @param {number} amount */
  function use(amount) {
    if (box.open) settle(document.body, AFTER_CHANGE_MS); // the spots are behind it
    box.close();
    rack.pickOther(amount);
    toast(
      amount === ALL_IN
        ? _("Now pick a spot to go all in.")
        : _("Now pick a spot for {amount}.", { amount: chips(amount) }),
    );
  }

  $("form", box).addEventListener("submit", (event) => {
    event.preventDefault();
    const amount = readChips(input.value);
    const problem = amount ? limitBrokenBy(amount) : amountProblem(input.value);
    complain(problem);
    if (amount && !problem) use(amount);
  });
  $("#all-in").addEventListener("click", () => use(ALL_IN));
  input.addEventListener("input", () => complain(""));
  box.addEventListener("opened", () => {
    complain("");
    showLimits();
    input.focus();
    input.select();
  });

  /** @type {number | null} */
  let takingBets = null;
  return ({ round }) => {
    if (box.open) showLimits();
    const before = takingBets;
    takingBets = round?.phase === "betting" ? round.id : null;
    if (before === null || before === takingBets) return;
    box.close();
    if (rack.picked === ALL_IN) rack.pickOther(null); // never carried into another round by accident
  };
}
