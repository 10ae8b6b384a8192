/** Changes the page's layout without moving a link under a finger. */

import { $$ } from "../lib/dom.js";

const CALM_MS = 1000;
/** A tap that comes this soon after its target moved was aimed at whatever was there before. */
const REACTION_MS = 500;
const TARGETS = "a[href], button, input, select";

/** @param {Element} element */
const topOf = (element) => element.getBoundingClientRect().top;

/** @param {() => void} change @returns {() => void} asks for `change`, once the page has been left alone for a moment */
export function steadily(change) {
  let [pressing, touchedAt, movedAt, timer] = [false, -CALM_MS, -REACTION_MS, 0];
  /** @type {Element[]} */
  let unmoved = [];
  const touched = () => (touchedAt = performance.now());
  addEventListener("pointerdown", () => (pressing = true), true);
  for (const type of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(type, () => {
      pressing = false;
      touched();
    });
  }
  addEventListener("scroll", touched);
  addEventListener("click", (event) => isMisaimed(event) && event.preventDefault(), true);

  /** @param {MouseEvent} event */
  function isMisaimed({ target, detail }) {
    const link = detail && target instanceof Element && target.closest(TARGETS); // a key's click has no detail
    return link && performance.now() - movedAt < REACTION_MS && !unmoved.includes(link);
  }

  function attempt() {
    clearTimeout(timer);
    if (pressing || performance.now() - touchedAt < CALM_MS) {
      timer = setTimeout(attempt, CALM_MS / 4);
      return;
    }
    const places = $$(TARGETS).flatMap((link) => (link.offsetParent ? [{ link, top: topOf(link) }] : []));
    const inSight = places.filter(({ top }) => top >= 0 && top < innerHeight);
    const anchor = inSight.find(({ link }) => link.matches(":hover, :focus")) ?? inSight[0];
    change();
    if (anchor?.link.isConnected) scrollBy(0, topOf(anchor.link) - anchor.top);
    unmoved = places.filter(({ link, top }) => Math.abs(topOf(link) - top) < 2).map(({ link }) => link);
    movedAt = performance.now();
  }
  return attempt;
}
