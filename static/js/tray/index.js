/** The betting buttons, and which of the tray's panels is shown. @import {App} from "../client/app.js" @import {Stakes, State, Terms, View} from "../client/types.js" */

import { isLive, myTurn, sum, termsOf } from "../client/store.js";
import { nextGameWords } from "../game/club.js";
import { chips, wholeChips } from "../game/money.js";
import { refusalText } from "../game/refusals.js";
import { runsTable } from "../game/roles.js";
import { $, $$, setText, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { AFTER_CHANGE_MS, AFTER_TAP_MS, settle } from "../lib/settle.js";
import { fitted, isHand, mayBet, misplaced } from "../party/rules.js";
import { toast } from "../table/notices/messages.js";
import { amountView } from "./amount.js";
import { fundsOf, limitsOf, rackLimitsOf } from "./funds.js";
import { ALL_IN, Rack } from "./rack.js";
import { placeOf } from "./seat.js";
import { shortfallView } from "./shortfall.js";

/** @param {string} spot @param {Terms} terms */
const maximumOn = (spot, terms) => (isHand(spot) ? terms.maximum : terms.side_maximum);

/** Last time's bet, on the spots that the table still offers. @param {State} state */
function previousStakes(state) {
  const offered = ["player", "banker", "tie", ...termsOf(state).side_bets];
  return Object.fromEntries(Object.entries(state.you?.last?.stakes ?? {}).filter(([spot]) => offered.includes(spot)));
}

/** Between one card and the next too, so that nothing else comes under the Deal button. @param {State} state */
const isDealing = (state) =>
  myTurn(state) ||
  (termsOf(state).host_deals &&
    state.table.host === state.you?.player &&
    ["locked", "dealing"].includes(state.round?.phase ?? ""));

/** @param {State} state @param {boolean} short of chips */
function roleOf(state, short) {
  if (state.table.status === "closed" && !isLive(state)) return "over";
  if (!state.you) return "watching";
  if (state.you.sits_out && !runsTable(state)) return "withdrawn";
  if (state.table.status === "finished") return "over";
  if (isDealing(state)) return "playing";
  if (state.party) return mayBet(state) ? "playing" : state.you.place ? "out" : "late";
  if (!state.you.playing) return "late";
  if (state.table.format_traits.has_field) return "waiting";
  const { seated, inLine } = placeOf(state);
  return short && !seated && !inLine ? "broke" : "playing";
}

/** At a table that is not a party. @param {State} state */
const whyWatching = (state) =>
  runsTable(state) ? _("You are hosting, not playing.") : _("You can watch this tournament, and play in the next one.");

/** Why a bet cannot be sent, if the page can tell. @param {App} app @param {Stakes} stakes */
function objectionTo(app, stakes) {
  const { state } = app;
  if (!state || !app.isOpen) return _("Not connected: that bet was not placed.");
  if (!state.you) return refusalText({ code: "not_joined" });
  if (state.party && !mayBet(state)) return refusalText({ code: "not_playing" });
  if (state.table.status === "waiting") return _("Betting opens when the tournament starts.");
  if (state.round?.phase !== "betting") return _("Wait for the next round to bet.");
  const [{ terms }, placed] = [state.round, app.expected];
  const wrongSpot = terms.compulsory && placed.certain && misplaced(stakes, placed, terms);
  if (wrongSpot) return refusalText(wrongSpot);
  if (!sum(stakes) || sum(stakes) > placed.balance) return refusalText({ code: "insufficient_chips" });
  const over = Object.keys(stakes).find((spot) => (placed.stakes[spot] ?? 0) + stakes[spot] > maximumOn(spot, terms));
  return over && placed.certain ? refusalText({ code: "above_maximum", limit: maximumOn(over, terms) }) : "";
}

/** @param {App} app @returns {{view: View, betOn: (spot: string) => void}} */
export function tray(app) {
  const [box, rack, roleChanged] = [$(".tray"), new Rack(), watcher()];
  const panels = [amountView(app, rack), shortfallView(app)];
  roleChanged(document.body.dataset.role);

  /** @param {Stakes} wanted */
  function bet(wanted) {
    const terms = app.state?.round?.terms;
    const stakes = terms?.compulsory ? fitted(wanted, app.expected, terms) : wanted;
    const objection = objectionTo(app, stakes);
    if (objection) toast(objection);
    else app.sendInRound("bet", { stakes });
    if (!objection && terms && Object.keys(wanted).some((spot) => !isHand(spot) && stakes[spot] !== wanted[spot]))
      toast(_("Tie and side bets stop at {limit} in this hand.", { limit: chips(terms.side_maximum) }));
    if (!app.state?.you) $$("[name=nickname]", box)[0]?.focus();
    return !objection;
  }

  /** As much as the spot will take. @param {string} spot @param {State} state */
  function goAllIn(spot, state) {
    const [{ stakes, balance }, limit] = [app.expected, maximumOn(spot, termsOf(state))];
    const room = limit - (stakes[spot] ?? 0);
    if (!bet({ [spot]: Math.min(wholeChips(balance), room || balance) })) return;
    rack.pickOther(null);
    toast(room < wholeChips(balance) ? refusalText({ code: "above_maximum", limit }) : _("All in"));
  }

  /** @type {Record<string, () => unknown>} */
  const actions = {
    undo: () => app.sendInRound("undo"),
    clear: () => app.sendInRound("clear"),
    repeat: () => app.state && bet(previousStakes(app.state)),
    double: () => bet(app.expected.stakes),
    ready: () => app.sendInRound("ready"),
  };
  const buttons = /** @type {HTMLButtonElement[]} */ ($$(".betting [data-action]"));
  for (const element of buttons) element.addEventListener("click", () => actions[element.dataset.action ?? ""]());
  box.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("button") && !target.closest(".betting")) settle(box, AFTER_TAP_MS);
  });

  /** @type {View} */
  const view = (state, frame) => {
    const [{ stakes, certain }, { balance, stack, short }] = [app.expected, fundsOf(app, state)];
    rack.show(limitsOf(state), stack, rackLimitsOf(state).minimum);
    for (const panel of panels) panel(state, frame);
    setText($("#balance"), state.you ? chips(balance) : "");
    const role = roleOf(state, short);
    if (role === "late" && !state.table.terms.compulsory) setText($(".for-late .note"), whyWatching(state));
    setText(
      $("#next-game-note"),
      state.table.status === "finished" && !state.you?.sits_out
        ? nextGameWords(state) || _("You are in the next game, if there is one.")
        : "",
    );
    if (roleChanged(role)) {
      document.body.dataset.role = role;
      settle(box, AFTER_CHANGE_MS);
    }
    const [staked, ready] = [sum(stakes) > 0, Boolean(state.you?.ready) || app.awaits("ready")];
    /** Chips can be taken back while the link is down: the command is sent as soon as it is up. @type {Record<string, boolean>} */
    const usable = {
      undo: staked,
      clear: staked,
      double: staked && certain && app.isOpen,
      repeat: !staked && certain && sum(previousStakes(state)) > 0 && app.isOpen,
      ready: !ready && app.isOpen && (staked || !termsOf(state).compulsory), // it would count as a missed hand
    };
    for (const element of buttons) {
      const action = element.dataset.action ?? "";
      const disabled = !(state.round?.phase === "betting" && usable[action]);
      if (element.disabled !== disabled) element.disabled = disabled;
      if (action !== "ready") continue;
      element.classList.toggle("primary", staked && !ready);
      element.classList.toggle("pressed", ready && state.round?.phase === "betting");
    }
  };
  return {
    view,
    betOn: (spot) =>
      void (app.state && rack.picked === ALL_IN ? goAllIn(spot, app.state) : bet({ [spot]: rack.picked })),
  };
}
