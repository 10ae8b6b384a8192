/** One place on a spot: a stack with its tag, which slides in, is paid, and goes home or is swept. @import {Point} from "../plans/shapes.js" @import {Wager} from "./wagers.js" */

import { changeFor, chipStack } from "../../art/chips.js";
import { briefChips } from "../../game/words.js";
import { fill, h, watcher } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { avatar } from "../avatar.js";
import { animate, shift } from "../motion.js";
import { homeOf } from "../rail.js";
import { plan } from "../stage.js";

/**
 * @typedef {object} Fate
 * @property {number} [net] once there is a result
 * @property {string} [doubt] the classes of a stake that the server has not confirmed
 * @property {number} stepMs the table's pace, or 0 for no motion
 */

/** Winnings are drawn without their small change, which would bury the spot. @param {number} amount */
const roughly = (amount) => Number(amount.toPrecision(2));

/** @param {Wager} wager @param {number | undefined} net @param {boolean} isMine */
function tag({ owner, count, amount }, net, isMine) {
  const figure = net && net > 0 ? `+${briefChips(net)}` : briefChips(amount);
  if (!owner) return h("span", { class: "tag" }, h("b", { class: "count" }, count && `+${count}`), h("b", {}, figure));
  const face = avatar(owner.nickname, owner.colour, owner.computer);
  return h("span", { class: "tag" }, face, h("b", { class: isMine && "chip" }, figure));
}

/** @param {Point} at on the table @param {boolean} isMine @param {boolean} hasRoom for a heap */
export function stackPlace(at, isMine, hasRoom) {
  const element = h("span", { class: isMine ? "wager mine" : "wager", "aria-hidden": !isMine && "true" });
  const [changed, restacked, looks] = [watcher(), watcher(), element.className];
  /** @type {Wager | null} */
  let before = null;
  /** @type {Animation | null} */
  let leaving = null;
  const chips = h("span", { class: "chips" });

  /** The result lasts four steps, and all of this fits into them. @param {Point} home @param {number} net @param {number} step */
  function settle(home, net, step) {
    const away = { transform: ["none", `${shift(at, net < 0 ? plan.dealer : home)} scale(.6)`], opacity: [1, 1, 1, 0] };
    leaving = animate(element, away, {
      delay: step * (net < 0 ? 0.7 : 3.2),
      duration: step * 0.55,
      easing: "ease-in",
      fill: "forwards",
    });
    const arrival = { transform: [shift(at, plan.dealer), "none"], opacity: [0, 1, 1, 1] };
    if (net > 0) animate(chips.children[1], arrival, { delay: step * 0.9, duration: step * 0.6, fill: "backwards" });
  }

  /** @param {Wager | null} wager @param {Fate} fate */
  function show(wager, { net, doubt = "", stepMs }) {
    const { amount = 0, owner, count } = wager ?? {};
    if (!changed(amount, owner?.player, owner?.nickname, owner?.colour, owner?.automatic, count, net, doubt)) return;
    const isNew = !before || before.owner?.player !== owner?.player;
    const grew = amount > (before?.amount ?? 0);
    before = wager;
    leaving?.cancel();
    element.className = `${looks} ${doubt} ${!net ? "" : net > 0 ? "paid" : "lost"}`;
    if (!wager) return void fill(element);
    const winnings = Math.max(net ?? 0, 0);
    if (restacked(changeFor(amount), winnings, !owner))
      fill(chips, chipStack(amount, hasRoom && !owner), winnings > 0 && chipStack(roughly(winnings)));
    const automatic = owner?.automatic && h("span", { class: "auto" }, _("auto"));
    fill(
      element,
      chips,
      automatic,
      tag(wager, net, isMine),
      doubt && h("span", { class: "unseen" }, _("not confirmed yet")),
    );
    if (!stepMs) return;
    const home = homeOf(owner?.player);
    if (net !== undefined) settle(home, net, stepMs);
    else if (isNew && !isMine)
      animate(element, { transform: [shift(at, home), "none"], opacity: [0, 1, 1] }, { duration: 420 });
    else if (grew && owner && !isMine) animate(chips, { transform: ["translateY(-7px)", "none"] }, { duration: 180 });
  }
  return { element, show };
}
