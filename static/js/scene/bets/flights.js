/** Chips in the air. Decoration only: the state has changed before they take off. */

import { chip } from "../../art/chips.js";
import { motionAllowed } from "../../lib/dom.js";

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return width ? `translate(${x + width / 2}px, ${y + height / 2}px)` : null;
}

/** @param {number} amount @param {Element | null | undefined} from @param {Element | null | undefined} to @param {number} duration @param {number} [delay] */
export function fly(amount, from, to, duration, delay = 0) {
  const [start, end] = from && to && motionAllowed() ? [centre(from), centre(to)] : [];
  if (!start || !end) return;
  const flying = chip(amount);
  flying.classList.add("flying");
  flying.ariaHidden = "true";
  document.body.append(flying);
  const flight = flying.animate(
    { transform: [start, end], opacity: [1, 1, 1, 0.2] },
    { duration, delay, easing: "ease-in-out" },
  );
  flight.onfinish = flight.oncancel = () => flying.remove();
}
