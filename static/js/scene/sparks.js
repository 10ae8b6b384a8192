/** A burst of sparks. */

import { h } from "../lib/dom.js";
import { flash } from "./motion.js";

/** @param {HTMLElement} box @param {number} count @param {number} reach in pixels */
export function scatter(box, count, reach) {
  for (let spark = 0; spark < count; spark++) {
    const [angle, far] = [(spark / count) * 2 * Math.PI, reach * (0.55 + (spark % 3) * 0.22)];
    const end = `translate(${Math.cos(angle) * far}px, ${Math.sin(angle) * far * 0.65}px) rotate(${spark * 50}deg)`;
    flash(
      box,
      h("i", { class: "spark" }),
      { transform: ["none", end], opacity: [1, 1, 1, 0] },
      { duration: 900 + count * 25 },
    );
  }
}
