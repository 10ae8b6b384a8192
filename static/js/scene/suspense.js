/** The held breath before a deciding card, and the sounds of an occasion. No card waits for either. @import {View} from "../client/types.js" */

import { allInWords, lastHandWords, longStreak } from "../game/occasions.js";
import { shownCards } from "../game/rules.js";
import { decidingHand } from "../game/suspense.js";
import { $, $$, fill, h, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { tones } from "./sound.js";
import { plan, put } from "./stage.js";

const HEARTBEAT = [98, 82, 0, 98, 82];

/** @returns {View} */
export function suspenseView() {
  const [box, changed] = [$("#breath"), watcher()];
  return (state, frame) => {
    if (frame.type === "bend") return;
    if (frame.type === "betting" && lastHandWords(state)) tones([196, 392], 0.02, 1.4);
    if (frame.type === "locked" && allInWords(state)) tones([147, 147, 147, 147, 220, 294], 0.07, 0.25, 0.2);
    if (frame.type === "result" && frame.winner !== "tie" && longStreak(state))
      tones([392, 392, 392], 0.08, 0.08, 0.07);

    const [{ round }, hand] = [state, decidingHand(state)];
    if (!changed(hand, plan.width, plan.cardWidth, plan.cards)) return;
    $("#scene").classList.toggle("breathless", Boolean(hand));
    for (const slot of $$(".slot.awaited")) slot.classList.remove("awaited");
    fill(box, hand && h("p", {}, _("One card decides it")));
    if (!hand || !round) return;
    const index = round.face_down.find((down) => down.hand === hand)?.index ?? shownCards(round, hand).length;
    $$(`.hand.${hand} .slot`)[index].classList.add("awaited");
    put(box, { x: plan.width / 2, y: plan.cards[0].y + plan.cardWidth * 0.62 });
    if (frame.type === "card") tones(HEARTBEAT, Math.min(round.terms.step_ms / 6500, 0.2), 0.16, 0.35);
  };
}
