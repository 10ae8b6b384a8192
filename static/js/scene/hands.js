/** The two hands: cards slide from the shoe, bend, and turn. @import {Pose} from "./plans/shapes.js" @import {Frame, Hand, Round, View} from "../client/types.js" */

import { bentCard } from "../art/bent-card.js";
import { back, cardSvg, face } from "../art/cards.js";
import { shownCards, total } from "../game/rules.js";
import { cardName } from "../game/words.js";
import { $, $$, fill, h, motionAllowed, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { animate, flash, shift } from "./motion.js";
import { shoePoint } from "./shoe.js";
import { plan, planWatcher, put } from "./stage.js";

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

  const replanned = planWatcher();

  /** @param {HTMLElement} slot @param {Pose} pose @param {string} holds a card, "down", a card known only to this viewer, or "" @param {number} ms of motion */
  function place(slot, pose, holds, ms) {
    const before = slot.dataset.holds ?? "";
    if (before === holds) return;
    slot.dataset.holds = holds;
    if (!holds) {
      fill(slot);
      if (ms) discard(pose, ms);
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
    if (!before) slideIn(slot, pose, ms);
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
    const moves = ["card", "dealt", "betting", "shoe"].includes(frame.type) && motionAllowed();
    const ms = moves ? Math.min(380, (round?.terms.step_ms ?? Infinity) / 2.5) : 0;
    if (replanned()) for (const { hand, box, slots } of hands) lay(hand, box, slots);
    for (const { hand, box, score, slots } of hands) {
      for (const [index, slot] of slots.entries()) {
        place(slot, poseOf(hand, index), round ? slotHolds(round, peek, hand, index) : "", ms);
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

/** Both hands read from left to right. A third card that lies crosswise is seen to be one, and keeps to the outside. @param {Hand} hand @param {number} index @returns {Pose} */
function poseOf(hand, index) {
  if (hand === "banker") return plan.cards[index];
  const { x, y, turn } = plan.cards[(plan.cards[2].turn === 90 ? [1, 0, 2] : [2, 1, 0])[index]];
  return { x: plan.width - x, y, turn: -turn };
}

/** @param {Hand} hand @param {HTMLElement} box @param {HTMLElement[]} slots */
function lay(hand, box, slots) {
  put($(".label", box), { x: plan.width / 2, y: plan.labels });
  for (const [index, slot] of slots.entries()) {
    put(slot, poseOf(hand, index)).style.transform = `rotate(${poseOf(hand, index).turn}deg)`;
  }
}

/** @param {HTMLElement} slot @param {Pose} pose @param {number} duration */
function slideIn(slot, pose, duration) {
  const path = [
    `${shift(pose, shoePoint)} rotate(70deg) scale(.45)`,
    `translate(0, 0) rotate(${pose.turn}deg) scale(1)`,
  ];
  animate(slot, { transform: path }, { duration });
}

/** @param {Pose} pose @param {number} duration */
function discard(pose, duration) {
  const spent = put(h("div", { class: "spent" }, cardSvg(back())), pose);
  const path = [
    `translate(0, 0) rotate(${pose.turn}deg) scale(1)`,
    `${shift(pose, plan.discards)} rotate(-100deg) scale(.5)`,
  ];
  flash(
    $(".hands"),
    spent,
    { transform: path, opacity: [1, 1, 1, 0] },
    { duration: duration * 1.3, easing: "ease-in-out" },
  );
}
