/** The mark of a computer player. Tapping it, or reaching it by keyboard, tells that computer's way of playing. */

import { wayOf } from "../generated/game.js";
import { fill, h, nameOf } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

const READING_MS = 7000;

/** @param {string} nickname */
export const computerMark = (nickname) =>
  h(
    "button",
    { type: "button", class: "computer-mark", name: nickname, "aria-label": `${nickname}: ${_("Computer")}` },
    h("span", {}, _("Computer")),
  );

export function explainComputers() {
  const box = document.body.appendChild(h("div", { id: "way", role: "status" }));
  let timer = 0;

  /** @param {Event} event */
  function tell({ type, target }) {
    const mark = target instanceof Element ? target.closest(".computer-mark") : null;
    if (!mark) return void fill(box);
    const nickname = mark.getAttribute("name") ?? "";
    // A redrawn seat takes the focus back, which is no reason to say it all again.
    if (type === "focusin" && box.dataset.of === nickname) return;
    box.dataset.of = nickname;
    const home = mark.closest("dialog") ?? document.body;
    if (box.parentElement !== home) home.append(box);
    box.classList.toggle("low", mark.getBoundingClientRect().top < innerHeight / 3);
    fill(box, h("p", {}, h("b", {}, nameOf(nickname), ` · ${_("Computer")}`), " ", wayOf(nickname)?.description));
    clearTimeout(timer);
    timer = setTimeout(() => fill(box), READING_MS);
  }
  document.addEventListener("click", tell);
  document.addEventListener("focusin", tell);
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") fill(box);
    if (key === "Tab") delete box.dataset.of;
  });
}
