/** The two hands: cards slide from the shoe, bend, and turn. @import {Frame, Hand, Round, View} from "../types.js" */

import { bentCard } from "../art/bent-card.js";
import { cardSvg, face } from "../art/cards.js";
import { $, $$, fill, h, motionAllowed, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { shownCards, total } from "../rules.js";
import { cardName } from "../words.js";

/** @type {Hand[]} */
const HANDS = ["player", "banker"];

/** @returns {View} */
export function handsView() {
  /** @type {WeakMap<HTMLElement, (grip: number[], to: number[]) => number>} */
  const folds = new WeakMap();
  const hands = HANDS.map((hand) => {
    const box = $(`.hand.${hand}`);
    return { hand, box, score: $(".total", box), slots: $$(".slot", box) };
  });

  /** @param {HTMLElement} slot @param {string} holds a card, "down", a card known only to this viewer, or "" @param {number} ms of motion */
  function place(slot, holds, ms) {
    const before = slot.dataset.holds ?? "";
    if (before === holds) return;
    slot.dataset.holds = holds;
    if (!holds) {
      fill(slot);
      return;
    }
    const card = holds === "down" ? null : holds.slice(0, 2);
    const bent = bentCard(null);
    folds.set(slot, bent.fold);
    const turner = h("div", { class: "turner" }, bent.element, card && cardSvg(face(card)));
    const label = card ? cardName(card) : _("face down");
    const element = h(
      "div",
      { class: `card ${card ? "up" : ""} ${holds.length === 3 ? "private" : ""}`, role: "img", "aria-label": label },
      turner,
    );
    fill(slot, element);
    if (!ms || before.slice(0, 2) === card) return;
    if (!before) slideIn(slot, ms);
    if (card)
      turner.animate(
        { transform: ["rotateY(0)", "rotateY(180deg)"] },
        { duration: ms, delay: before ? 0 : ms * 0.7, fill: "backwards", easing: "ease-out" },
      );
  }

  return ({ round, peek }, frame) => {
    if (frame.type === "bend") {
      const slot = hands.find(({ hand }) => hand === round?.turn?.hand)?.slots[frame.index];
      if (slot) folds.get(slot)?.(frame.grip, frame.to);
      return;
    }
    const moves = (frame.type === "card" || frame.type === "dealt") && motionAllowed();
    const ms = moves ? Math.min(300, (round?.terms.step_ms ?? 0) / 2.5) : 0;
    for (const { hand, box, score, slots } of hands) {
      for (const [index, slot] of slots.entries()) {
        place(slot, round ? slotHolds(round, peek, hand, index) : "", ms);
        if (frame.type === "choice") folds.get(slot)?.([0, 0], [0, 0]);
      }
      const shown = round ? shownCards(round, hand) : [];
      const partial = round?.face_down.some((down) => down.hand === hand && down.index < 2);
      setText(score, shown.length && !partial ? String(total(shown)) : "");
      const winner = round?.result?.winner;
      box.classList.toggle("won", winner === hand || winner === "tie");
      box.classList.toggle("lost", Boolean(winner) && winner !== hand && winner !== "tie");
      box.classList.toggle("held", round?.turn?.hand === hand);
    }
  };
}

/** @param {Round} round @param {Frame | null} peek @param {Hand} hand @param {number} index */
function slotHolds(round, peek, hand, index) {
  const isHere = (/** @type {Frame} */ card) => card.hand === hand && card.index === index;
  const shown = round.cards.find(isHere);
  if (shown || !round.face_down.some(isHere)) return shown?.card ?? "";
  const known = peek?.hand === hand && round.turn?.hand !== hand && peek.cards[index - peek.index];
  return known ? `${known}?` : "down";
}

/** @param {HTMLElement} slot @param {number} duration */
function slideIn(slot, duration) {
  const shoe = document.querySelector(".seats:not([hidden]) .shoe") ?? $("#shoe");
  const [from, to] = [shoe.getBoundingClientRect(), slot.getBoundingClientRect()];
  const start = `translate(${from.x + from.width / 2 - to.x - to.width / 2}px, ${from.y - to.y}px) scale(0.4) rotate(25deg)`;
  slot.animate({ transform: [start, "none"] }, { duration, easing: "cubic-bezier(.2,.7,.3,1)" });
}
