/** Chat and reactions, for a moment, by whoever said them. The chat's log has them for screen readers. @import {View} from "../client/types.js" */

import { $, fill, h, nameOf } from "../lib/dom.js";
import { animate } from "./motion.js";
import { homeOf } from "./rail.js";
import { plan, planWatcher, put } from "./stage.js";

const [SHOWN_MS, MOST_SHOWN, MOST_CHARACTERS] = [4000, 4, 56];

/** @returns {View} */
export function bubblesView() {
  const [box, replanned] = [$("#bubbles"), planWatcher()];
  return (_state, { type, line, player, nickname, text, reaction: isReaction }) => {
    if (replanned()) fill(box);
    if (type === "chat_removed") box.querySelector(`[data-line="${line}"]`)?.remove();
    if (type !== "chat") return;
    const [home, characters] = [homeOf(player), [...text]];
    const words = characters.length > MOST_CHARACTERS ? `${characters.slice(0, MOST_CHARACTERS).join("")}…` : text;
    const said = h(
      "p",
      {},
      (!isReaction || home === plan.everyone) && h("b", {}, nameOf(nickname), " "),
      h("bdi", {}, words),
    );
    const bubble = put(h("div", { class: `bubble ${isReaction ? "reaction" : ""}`, "data-line": line }, said), home);
    // Near an edge the words lean inward, while the tail stays by the speaker.
    said.style.transform = `translateX(${-(100 * home.x) / plan.width}%)`;
    for (const older of box.querySelectorAll("div")) {
      const isNear = Math.abs(Number.parseFloat(older.style.left) - home.x) < (isReaction ? 10 : 250);
      const isAlike = older.classList.contains("reaction") === isReaction;
      if ((isNear && isAlike) || box.childElementCount >= MOST_SHOWN) older.remove();
    }
    box.append(bubble);
    animate(bubble, { transform: ["translateY(12px) scale(.5)", "none"], opacity: [0, 1] }, { duration: 260 });
    setTimeout(() => bubble.remove(), SHOWN_MS);
  };
}
