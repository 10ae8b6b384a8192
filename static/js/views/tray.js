/** The chips and the betting buttons. @import {App} from "../app.js" @import {Stakes, View} from "../types.js" */

import { chip, denominations } from "../art/chips.js";
import { $, $$, fill, h, setText, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { recall, remember } from "../memory.js";
import { CHIP, chips } from "../money.js";
import { isLive, sum, termsOf } from "../store.js";
import { refusalText } from "../words.js";
import { toast } from "./notices.js";

/** @param {App} app @returns {{view: View, betOn: (spot: string) => void}} */
export function tray(app) {
  const [rack, changed] = [$("#chips"), watcher()];
  let picked = recall("chip", 25 * CHIP);

  /** @param {Stakes} stakes */
  function bet(stakes) {
    if (!app.state?.you) {
      toast(refusalText({ code: app.isOpen ? "not_joined" : "not_allowed" }));
      document.querySelector("input")?.focus();
    } else if (app.state.round?.phase !== "betting" || !app.isOpen) toast(_("Wait for the next round to bet."));
    else if (sum(stakes) > app.expected.balance) toast(refusalText({ code: "insufficient_chips" }));
    else app.sendInRound("bet", { stakes });
  }

  /** Last time's bet, on the spots that the table still offers. */
  function previous() {
    const offered = ["player", "banker", "tie", ...(app.state ? termsOf(app.state).side_bets : [])];
    return Object.fromEntries(
      Object.entries(app.state?.you?.last?.stakes ?? {}).filter(([spot]) => offered.includes(spot)),
    );
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    undo: () => app.sendInRound("undo"),
    clear: () => app.sendInRound("clear"),
    repeat: () => bet(previous()),
    double: () => bet(app.expected.stakes),
    ready: () => app.sendInRound("ready"),
    refill: () => app.send("refill"),
  };
  const buttons = /** @type {HTMLButtonElement[]} */ ($$("[data-action]"));
  for (const element of buttons) element.addEventListener("click", () => actions[element.dataset.action ?? ""]());

  /** @param {number} amount */
  function pick(amount) {
    picked = amount;
    for (const element of $$("button", rack)) element.ariaPressed = String(Number(element.dataset.amount) === amount);
  }

  /** @type {View} */
  const view = (state) => {
    const [{ you, round, table }, terms, { stakes, balance }] = [state, termsOf(state), app.expected];
    const offered = denominations(terms.minimum, terms.maximum);
    if (changed(offered)) {
      /** @param {number} amount */
      const onclick = (amount) => () => [pick(amount), remember("chip", amount)];
      fill(
        rack,
        ...offered.map((amount, index) =>
          h(
            "button",
            { type: "button", "data-amount": amount, "data-key": index + 1, onclick: onclick(amount) },
            chip(amount),
          ),
        ),
      );
      pick(offered.includes(picked) ? picked : offered[0]);
    }
    setText($("#balance"), you ? chips(balance) : "");
    const inPlay =
      (isLive(state) ? sum(stakes) : 0) + (you && state.circle?.banker === you.player ? state.circle?.bank : 0);
    const broke = Boolean(you && balance + inPlay < you.refill_below);
    const over = ["closed", "finished"].includes(table.status) && !isLive(state);
    const playing = you?.playing ? (broke && !round?.turn?.options.includes("deal") ? "broke" : "playing") : "late";
    document.body.dataset.role = over ? "over" : you ? playing : "watching";
    const open = round?.phase === "betting" && app.isOpen;
    const staked = sum(stakes) > 0;
    /** @type {Record<string, boolean>} */
    const usable = {
      undo: staked,
      clear: staked,
      double: staked,
      repeat: !staked && sum(previous()) > 0,
      ready: !you?.ready,
    };
    for (const element of buttons) {
      const action = element.dataset.action ?? "";
      element.disabled = action in usable && !(open && usable[action]);
      if (action === "ready") element.classList.toggle("primary", staked);
    }
  };
  return { view, betOn: (spot) => bet({ [spot]: picked }) };
}
