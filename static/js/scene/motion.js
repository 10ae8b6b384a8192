/** Things in motion. Decoration only: the state has changed before they move. @import {Point} from "./plans/shapes.js" */

import { motionAllowed } from "../lib/dom.js";

const GLIDE = "cubic-bezier(.2,.7,.3,1)";

/** @param {Point} from @param {Point} to */
export const shift = (from, to) => `translate(${to.x - from.x}px, ${to.y - from.y}px)`;

/** @param {Element} element @param {PropertyIndexedKeyframes} frames @param {KeyframeAnimationOptions} timing */
export function animate(element, frames, timing) {
  return motionAllowed() ? element.animate(frames, { easing: GLIDE, ...timing }) : null;
}

/** Shows an element only for as long as it moves. @param {Element} parent @param {Element} element @param {PropertyIndexedKeyframes} frames @param {KeyframeAnimationOptions} timing */
export function flash(parent, element, frames, timing) {
  const motion = animate(element, frames, { fill: "both", ...timing });
  if (!motion) return;
  parent.append(element);
  motion.onfinish = motion.oncancel = () => element.remove();
}
