/** The holder's cards, large enough to squeeze by finger or mouse. @import {App} from "../client/app.js" @import {View} from "../client/types.js" */

import { bentCard } from "../art/bent-card.js";
import { cardSvg, face } from "../art/cards.js";
import { myTurn } from "../client/store.js";
import { cardName } from "../game/words.js";
import { $, fill, h, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { AFTER_CHANGE_MS, settle } from "../lib/settle.js";
import { plan, planWatcher, put } from "../scene/stage.js";

const BEND_EVERY_MS = 100;
const TURNS_OVER_AT = 1.05; // card lengths of drag, a little more than bares half of it
const CORNER = 0.22;

/** The point on the card's rim nearest to where it was touched. @param {number[]} point */
function gripAt([x, y]) {
  const [toSide, toEnd] = [Math.min(x, 1 - x), Math.min(y, 1 - y)];
  return [toSide < CORNER || toSide <= toEnd ? Math.round(x) : x, toEnd < CORNER || toEnd < toSide ? Math.round(y) : y];
}

/** It lies below both hands, which leaves their totals and the clock in view. @param {HTMLElement} box */
function fitTo(box) {
  const { width, height } = plan.squeeze;
  const room = plan.kind === "wide" ? height - 36 : height - 60;
  put(box, plan.squeeze).style.setProperty("--held", `${Math.min(room / 1.4, width * 0.43, 220)}px`);
}

/** @param {App} app @returns {View} */
export function squeezeView(app) {
  const [box, cards, changed] = [$("#squeeze"), $("#squeeze-cards"), watcher()];
  const [turnOver, replanned] = [/** @type {HTMLButtonElement} */ ($("#turn-over")), planWatcher()];
  /** @type {(() => void)[]} */
  let openers = [];

  /** @param {string} card @param {number} index @param {() => void} onOpened */
  function holdable(card, index, onOpened) {
    const { element, fold } = bentCard(card);
    const holder = h("div", { class: "holdable", role: "img", "aria-label": _("face down") }, element);
    /** @type {{start: number[], grip: number[], travelled: number} | null} */
    let drag = null;
    let sentAt = 0;
    /** @param {PointerEvent} event */
    const pointOf = ({ clientX, clientY }) => {
      const { x, y, width, height } = holder.getBoundingClientRect();
      return [(clientX - x) / width, (clientY - y) / height];
    };
    /** @param {number[]} grip @param {number[]} to */
    const relay = (grip, to) => {
      const tidy = (/** @type {number[]} */ point) =>
        point.map((n) => Math.round(Math.min(Math.max(n, -2), 3) * 100) / 100);
      app.socket.write({ type: "bend", round: app.state?.round?.id, index, grip: tidy(grip), to: tidy(to) });
      sentAt = performance.now();
    };
    const open = () => {
      if (holder.classList.contains("opened")) return;
      holder.classList.add("opened");
      holder.ariaLabel = cardName(card);
      fill(holder, cardSvg(face(card)));
      onOpened();
    };
    holder.onpointerdown = (event) => {
      if (holder.classList.contains("opened")) return;
      holder.setPointerCapture(event.pointerId);
      drag = { start: pointOf(event), grip: gripAt(pointOf(event)), travelled: 0 };
    };
    holder.onpointermove = (event) => {
      if (!drag) return;
      const { grip, start } = drag;
      const pulled = pointOf(event).map((n, axis) => grip[axis] + (n - start[axis]) * 1.25);
      // An edge can only be pulled toward the card.
      const to = pulled.map((n, axis) =>
        grip[axis] === 0 ? Math.max(n, 0) : grip[axis] === 1 ? Math.min(n, 1) : grip[axis] + (n - grip[axis]) / 4,
      );
      drag.travelled = fold(grip, to);
      if (performance.now() - sentAt >= BEND_EVERY_MS) relay(grip, to);
    };
    holder.onpointerup = holder.onpointercancel = () => {
      if (!drag) return;
      const { travelled, grip } = drag;
      drag = null;
      fold(grip, grip);
      relay(grip, grip); // even once it is turned: for everyone else it lies face down until both cards are
      if (travelled >= TURNS_OVER_AT) open();
    };
    return { holder, open };
  }

  turnOver.addEventListener("click", () => {
    for (const open of openers) open();
  });

  return (state) => {
    const turn = myTurn(state);
    const { peek, round } = state;
    const faceDown = round?.face_down.some(({ hand, index }) => hand === peek?.hand && index === peek.index);
    const held = turn && peek?.hand === turn.hand && faceDown ? peek : null;
    if (replanned()) fitTo(box);
    if (!changed(held?.round, held?.hand, held?.index, held && turn?.number)) return;
    box.hidden = !held;
    document.body.classList.toggle("squeezing", Boolean(held));
    settle(box, AFTER_CHANGE_MS);
    let closed = held?.cards.length ?? 0;
    const onOpened = () => {
      if (--closed) return;
      turnOver.disabled = true;
      if (turn?.options.includes("show")) app.sendInRound("show");
    };
    /** @type {ReturnType<typeof holdable>[]} */
    const made = (held?.cards ?? []).map((/** @type {string} */ card, /** @type {number} */ offset) =>
      holdable(card, (held?.index ?? 0) + offset, onOpened),
    );
    openers = made.map(({ open }) => open);
    fill(cards, ...made.map(({ holder }) => holder));
    turnOver.disabled = false;
    turnOver.textContent = turn?.options.includes("show") ? _("Turn over") : _("Look at them");
  };
}
