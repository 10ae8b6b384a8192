/** The chips to pick from, and the one that is picked. @import {Terms} from "../client/types.js" */

import { chip, LADDER } from "../art/chips.js";
import { CHIP, chips } from "../game/money.js";
import { $, $$, fill, h, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/memory.js";

const PLACES = 6;
export const ALL_IN = Number.POSITIVE_INFINITY;

/** The table's minimum, then the largest chips that the limits and the stack allow. @param {Terms} limits @param {number} stack */
export function rackFor({ minimum, maximum }, stack) {
  const allowed = LADDER.filter((amount) => amount > minimum && amount <= maximum);
  const end = Math.max(allowed.filter((amount) => amount <= stack).length, PLACES - 1);
  return [minimum, ...allowed.slice(end - (PLACES - 1), end)];
}

export class Rack {
  /** It stays picked whenever it is on offer. */
  #favourite = recall("chip", 25 * CHIP);
  /** A typed amount or ALL_IN, while that is picked instead. @type {number | null} */
  #other = null;
  /** @type {number[]} */
  #affordable = [];
  #otherButton = $("#other-amount");
  #changed = watcher();

  get picked() {
    return this.#other ?? this.#affordable.filter((amount) => amount <= this.#favourite).pop() ?? this.#affordable[0];
  }

  /** @param {number | null} amount */
  pickOther(amount) {
    this.#other = amount;
    const words = amount === ALL_IN ? _("All in") : amount && chips(amount);
    fill(
      this.#otherButton,
      amount && amount !== ALL_IN ? chip(amount) : h("span", { class: words ? "all-in" : "dots" }, words || "…"),
    );
    this.#otherButton.ariaLabel = [words, _("Another amount")].filter(Boolean).join(" · ");
    this.#otherButton.ariaPressed = String(amount !== null);
    for (const element of $$("#chips [data-amount]"))
      element.ariaPressed = String(amount === null && Number(element.dataset.amount) === this.picked);
  }

  /** The stack counts this round's stakes, so the rack stays as it is while bets are placed. @param {Terms} limits @param {number} stack @param {number} leastTyped */
  show(limits, stack, leastTyped) {
    const offered = rackFor(limits, stack);
    this.#affordable = offered.filter((amount, place) => place === 0 || amount <= stack);
    const outgrown = this.#other && this.#other !== ALL_IN && (this.#other > stack || this.#other < leastTyped);
    if (!this.#changed(offered, this.#affordable) && !outgrown) return;
    const buttons = offered.map((amount, place) => {
      const onclick = () => {
        this.#favourite = amount;
        this.pickOther(null);
        remember("chip", amount);
      };
      const disabled = !this.#affordable.includes(amount);
      return h(
        "button",
        { type: "button", "data-amount": amount, "data-key": place + 1, disabled, onclick },
        chip(amount),
      );
    });
    fill($("#chips"), ...buttons, this.#otherButton);
    this.pickOther(outgrown ? null : this.#other);
  }
}
