/** The oval of a Chemin de Fer table: the seats, the bank, and the shoe on its way round. @import {Frame, View} from "../types.js" */

import { $, fill, h, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { chips } from "../money.js";
import { termsOf } from "../store.js";
import { avatar } from "./people.js";

/** Seats run anticlockwise from the bottom, which is to each player's right. @param {HTMLElement} element @param {number} turns */
function putAt(element, turns) {
  const [sin, cos] = [Math.sin(turns * 2 * Math.PI), Math.cos(turns * 2 * Math.PI)];
  const squared = (/** @type {number} */ n) => Math.sign(n) * Math.abs(n) ** 0.75; // leaves more room in the middle
  element.style.setProperty("--x", squared(sin).toFixed(3));
  element.style.setProperty("--y", squared(cos).toFixed(3));
  return element;
}

/** @returns {View} */
export function seatsView() {
  const [oval, list, shoe, bank, changed] = [$("#seats"), $("#seats ol"), $("#seats .shoe"), $("#bank"), watcher()];
  return (state) => {
    const { circle, round, you } = state;
    const terms = termsOf(state);
    if (!changed(terms.style, terms.seats, circle, round?.turn?.player, you?.player)) return;
    oval.hidden = terms.style !== "chemin";
    /** @type {(Frame | null)[]} */
    const seats = circle?.seats ?? Array(terms.seats).fill(null);
    const nearest = Math.max(
      seats.findIndex((seat) => seat && seat.player === you?.player),
      0,
    );
    /** @type {Frame[]} */
    const covers = circle?.covers ?? [];
    /** @param {Frame | null} seat */
    const draw = (seat) => {
      if (!seat)
        return h(
          "li",
          { class: "seat empty" },
          h("span", { class: "avatar" }),
          h("span", { class: "who" }, _("Empty")),
        );
      const cover = covers.find(({ player }) => player === seat.player);
      const role = seat.player === circle?.punter ? _("Punter") : _("Cover");
      const pill =
        seat.player === circle?.banker
          ? h("span", { class: "pill banker" }, _("Banker"))
          : cover && h("span", { class: "pill player" }, `${role} ${chips(cover.amount)}`);
      const looks = [
        seat.leaving && "leaving",
        seat.player === round?.turn?.player && "acting",
        seat.player === you?.player && "you",
      ];
      return h(
        "li",
        { class: `seat ${looks.filter(Boolean).join(" ")}` },
        avatar(seat.nickname),
        h("bdi", { class: "who" }, seat.nickname),
        pill,
      );
    };
    fill(list, ...seats.map((seat, place) => putAt(draw(seat), (place - nearest) / seats.length)));
    const offered = round?.turn?.options.includes("bank")
      ? seats.findIndex((seat) => seat?.player === round.turn?.player)
      : -1;
    putAt(shoe, ((offered < 0 ? (circle?.shoe_at ?? 0) : offered) - nearest) / seats.length);
    const covered = chips(covers.reduce((all, { amount }) => all + amount, 0));
    const waiting =
      circle?.waiting.length > 0 && h("span", {}, _("{count} waiting for a seat", { count: circle?.waiting.length }));
    fill(
      bank,
      circle?.bank > 0 && h("strong", {}, _("Bank {bank}", { bank: chips(circle?.bank) })),
      covers.length > 0 && h("span", {}, _("{covered} covered", { covered })),
      waiting,
    );
  };
}
