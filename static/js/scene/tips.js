/** Tapping a computer's mark or a side bet, or reaching it by keyboard, says what it is. @import {View} from "../client/types.js" */

import { NAMES } from "../game/words.js";
import { wayOf } from "../generated/game.js";
import { $, fill, h, nameOf } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

const READING_MS = 7000;

/** @param {HTMLElement} subject */
function tipOn({ dataset, title, attributes }) {
  if (dataset.spot) return [h("b", {}, NAMES[dataset.spot]), " ", title];
  const nickname = attributes.getNamedItem("name")?.value ?? "";
  return [h("b", {}, nameOf(nickname), ` · ${_("Computer")}`), " ", wayOf(nickname)?.description];
}

/** @returns {View} */
export function tipsView() {
  const box = document.body.appendChild(h("div", { id: "tip", role: "status" }));
  let timer = 0;

  /** @param {Event} event */
  function tell({ type, target }) {
    const subject = target instanceof Element ? target.closest(".computer-mark, [data-spot][title]") : null;
    if (!(subject instanceof HTMLElement)) return void fill(box);
    const about = subject.dataset.spot ?? subject.getAttribute("name") ?? "";
    // A redrawn seat takes the focus back, which is no reason to say it all again.
    if (type === "focusin" && box.dataset.of === about) return;
    box.dataset.of = about;
    const home = subject.closest("dialog") ?? document.body;
    if (box.parentElement !== home) home.append(box);
    // A side bet's takes the place of the dealer's call, and leaves the clock and the cards in sight.
    const { top, bottom } = (subject.dataset.spot ? $(".call") : subject).getBoundingClientRect();
    box.className = subject.dataset.spot || top < innerHeight / 5 ? "" : "above";
    box.style.top = `${subject.dataset.spot || box.className ? top : bottom}px`;
    fill(box, h("p", {}, ...tipOn(subject)));
    clearTimeout(timer);
    timer = setTimeout(() => fill(box), READING_MS);
  }
  document.addEventListener("click", tell);
  document.addEventListener("focusin", tell);
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") fill(box);
    if (key === "Tab") delete box.dataset.of;
  });
  return (_state, { type }) => {
    if (type === "locked" && box.dataset.of && box.dataset.of in NAMES) fill(box); // the dealer has things to say
  };
}
