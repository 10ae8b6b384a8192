/** The clock for betting and for each turn. @import {View} from "../types.js" */

import { now } from "../clock.js";
import { $, $$, setText } from "../dom.js";

const URGENT_MS = 3500;

/** @returns {View} */
export function countdownView() {
  const clocks = $$(".clock").map((clock) => ({ clock, digits: $("span", clock), arc: $(".arc", clock) }));
  /** @type {{ends_at: number, span_ms: number} | null} */
  let wait = null;

  function tick() {
    const left = wait ? Math.max(wait.ends_at - now(), 0) : 0;
    for (const { clock, digits, arc } of clocks) {
      clock.hidden = !wait;
      if (!wait || document.hidden) continue;
      setText(digits, String(Math.ceil(Math.min(left, wait.span_ms) / 1000)));
      arc.setAttribute("stroke-dashoffset", String(1 - Math.min(left / wait.span_ms, 1)));
      clock.classList.toggle("urgent", left < URGENT_MS);
    }
  }
  setInterval(tick, 100);

  return ({ round }) => {
    const betting = round?.phase === "betting" && round.ends_at;
    wait = round?.turn ?? (betting ? { ends_at: betting, span_ms: round.terms.betting_ms } : null);
    tick();
  };
}
