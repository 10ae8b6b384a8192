/** The clock for betting and for each turn. @import {View} from "../client/types.js" */

import { now } from "../client/clock.js";
import { $, $$, setText, watcher } from "../lib/dom.js";

const URGENT_SECONDS = 3;

/** @returns {View} */
export function countdownView() {
  const clocks = $$(".clock").map((clock) => ({ clock, digits: $("span", clock), arc: $(".arc", clock) }));
  const changed = watcher();
  /** @type {{ends_at: number, span_ms: number} | null} */
  let wait = null;

  /** The ring moves once a second: redrawn in every frame, it would keep a slow phone too busy to answer a tap. */
  function tick() {
    const [seconds, span] = (wait ? [wait.ends_at - now(), wait.span_ms] : [0, 1]).map((ms) => Math.ceil(ms / 1000));
    const left = Math.min(Math.max(seconds, 0), span);
    if (!changed(wait?.ends_at, left)) return;
    $(".felt").classList.toggle("timed", Boolean(wait));
    for (const { clock, digits, arc } of clocks) {
      clock.hidden = !wait;
      setText(digits, String(left));
      arc.setAttribute("stroke-dashoffset", String(1 - left / span));
      clock.classList.toggle("urgent", left <= URGENT_SECONDS);
    }
  }
  setInterval(tick, 100);

  return ({ round }) => {
    const betting = round?.phase === "betting" && round.ends_at;
    wait = round?.turn ?? (betting ? { ends_at: betting, span_ms: round.terms.betting_ms } : null);
    tick();
  };
}
