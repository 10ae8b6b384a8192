/** Answers a tap as the finger lifts. A browser first plays it as a mouse and moves the focus, which a slow phone feels. */

const MOST_DRIFT_PX = 12;

/** Keys, mice and screen readers click as usual. @param {HTMLElement} area whose buttons never scroll */
export function clickOnLift(area) {
  /** @type {Touch | null} */
  let first = null;
  area.addEventListener("touchstart", ({ touches }) => (first = touches.length === 1 ? touches[0] : null), {
    passive: true,
  });
  area.addEventListener("touchend", (event) => {
    const [last, button] = [event.changedTouches[0], /** @type {Element} */ (event.target).closest("button")];
    if (!first || !button || !event.cancelable) return;
    if (Math.hypot(last.clientX - first.clientX, last.clientY - first.clientY) > MOST_DRIFT_PX) return;
    event.preventDefault();
    /** @type {Element} */ (event.target).dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
}
