/** A natural, a tie and a long-odds win each have their moment, which is plain for someone who loses by it. @import {Round, Stakes, View} from "../client/types.js" */

import { paidOn } from "../game/people.js";
import { isNatural, shownCards, total } from "../game/rules.js";
import { NAMES } from "../game/words.js";
import { $, fill, h, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { animate, flash } from "./motion.js";
import { scatter } from "./sparks.js";
import { plan, planWatcher, put } from "./stage.js";

const LONG_ODDS = 12;
/** @type {Record<string, number>} */
const SPARKS = { natural: 10, tie: 14, "long-odds": 36 };

/** The rarest thing about the cards shown. @param {Round} round @returns {{kind: string, words: string, detail: string, side: number} | null} */
function momentOf(round) {
  const hands = [shownCards(round, "player"), shownCards(round, "banker")];
  const [longest] = (round.result?.winning_spots ?? [])
    .map((/** @type {string} */ spot) => ({ spot, odds: paidOn(round, spot, 100) / 100 - 1 }))
    .sort((/** @type {{odds: number}} */ a, /** @type {{odds: number}} */ b) => b.odds - a.odds);
  if (longest?.odds >= LONG_ODDS)
    return { kind: "long-odds", words: NAMES[longest.spot], detail: `${longest.odds}:1`, side: 0 };
  if (round.result?.winner === "tie")
    return { kind: "tie", words: NAMES.tie, detail: hands.map(total).join(" = "), side: 0 };
  if (round.face_down.length || hands.some((hand) => hand.length !== 2) || !hands.some(isNatural)) return null;
  const [player, banker] = hands.map(total);
  return {
    kind: "natural",
    words: _("Natural"),
    detail: String(Math.max(player, banker)),
    side: Math.sign(banker - player),
  };
}

/** @param {HTMLElement} box @param {string} kind */
function celebrate(box, kind) {
  animate(box.children[0], { transform: ["scale(.3)", "scale(1.15)", "none"], opacity: [0, 1, 1] }, { duration: 520 });
  const [count, reach] = [SPARKS[kind], plan.cardWidth * (kind === "long-odds" ? 4 : 1.8)];
  flash(
    box,
    h("i", { class: "halo" }),
    { transform: ["scale(.2)", `scale(${reach / 45})`], opacity: [1, 0] },
    { duration: 1300 },
  );
  scatter(box, count, reach);
}

/** A moment comes with the last card, so the bet's fate is known. @param {Round} round @param {Stakes} stakes */
const loses = (round, stakes) =>
  Object.entries(stakes).reduce((net, [spot, stake]) => net + paidOn(round, spot, stake) - stake, 0) < 0;

/** @returns {View} */
export function momentsView() {
  const [box, replanned, dealt, changed] = [$("#moment"), planWatcher(), watcher(), watcher()];
  return ({ round, you }, frame) => {
    if (![replanned(), dealt(round?.id, round?.cards.length, round?.phase)].includes(true)) return;
    const moment = round && momentOf(round);
    const [first, second] = plan.cards;
    const across = (first.x + second.x - plan.width) / 2;
    put(box, { x: plan.width / 2 + (moment?.side ?? 0) * across, y: first.y + plan.cardWidth * 0.62 });
    if (!changed(moment)) return;
    const isBitter = Boolean(moment && loses(round, you?.stakes ?? {}));
    box.className = isBitter ? "plain" : (moment?.kind ?? "");
    fill(box, moment && h("p", {}, h("span", {}, moment.words), " ", h("b", {}, moment.detail)));
    if (moment && !isBitter && ["card", "result"].includes(frame.type)) celebrate(box, moment.kind);
  };
}
