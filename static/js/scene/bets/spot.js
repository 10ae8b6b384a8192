/** One printed spot, and the stacks on it. @import {Guest} from "../../game/people.js" @import {Zone} from "../plans/shapes.js" @import {Wager} from "./wagers.js" @import {State} from "../../client/types.js" */

import { shortChips } from "../../game/money.js";
import { paidOn } from "../../game/people.js";
import { fill, h, svg, watcher } from "../../lib/dom.js";
import { ngettext } from "../../lib/i18n.js";
import { rail } from "../rail.js";
import { put } from "../stage.js";
import { stackPlace } from "./stack.js";
import { arrange, stakesOn } from "./wagers.js";

/** The outline and the print. Only the outline takes taps, since neighbouring boxes overlap. @param {HTMLElement} element @param {Zone} zone @param {string} name @param {Node[]} details */
export function printOn(element, { spot, box, outline, title, slim, tucked }, name, details) {
  const print = put(
    h("span", { class: "print" }, h("span", { class: "name" }, name), h("span", { class: "line" }, ...details)),
    title,
  );
  Object.assign(print.style, { width: `${title.width}px`, transform: `rotate(${title.turn}deg) translateX(-50%)` });
  element.className = `spot ${spot} ${slim ? "slim" : "roomy"} ${tucked ? "tucked" : ""}`;
  const shape = svg("svg", { class: "shape", "aria-hidden": "true" }, svg("path", { d: outline }));
  return fill(put(element, box), shape, print);
}

/** @param {HTMLElement} element @param {Zone} zone @param {string} name @param {string} pays @param {boolean} keepsMine whether the first place is the viewer's alone */
export function spotOn(element, zone, name, pays, keepsMine) {
  const { spot, box, slim } = zone;
  const places = zone.places.slice(slim && !keepsMine ? 1 : 0).map((point, index) => {
    const place = stackPlace({ x: box.x + point.x, y: box.y + point.y }, keepsMine && index === 0, !slim);
    if (!slim) put(place.element, point);
    return place;
  });
  const [stacks, crowd, changed] = [places.map((place) => place.element), h("span", { class: "crowd" }), watcher()];
  printOn(element, zone, name, [h("span", { class: "pays" }, pays), ...(slim ? stacks : [])]);
  element.children[1].append(crowd);
  if (!slim) element.append(...stacks.reverse()); // the front row is drawn last
  const mine = keepsMine ? places.shift() : undefined;
  /** @type {(Wager | null)[]} */
  let standing = places.map(() => null);

  /** @param {State} state @param {number} amount */
  const netOn = ({ round }, amount) => (round?.result ? paidOn(round, spot, amount) - amount : undefined);

  return {
    element,
    /** @param {State} state @param {Guest} owner @param {number} amount @param {string} doubt @param {number} stepMs */
    showMine(state, owner, amount, doubt, stepMs) {
      mine?.show(amount ? { owner, amount } : null, { net: netOn(state, amount), doubt, stepMs });
      element.classList.toggle("staked", amount > 0);
    },
    /** @param {State} state @param {Map<number, Guest>} people @param {number} stepMs */
    showOthers(state, people, stepMs) {
      const { named, amount, bettors } = stakesOn(state, people, spot);
      const own = mine && named.find(({ owner }) => owner?.player === state.you?.player);
      /** @param {Wager} wager */
      const onRail = ({ owner }) => Number(rail.some((guest) => guest && guest.player === owner?.player));
      const others = named
        .filter((wager) => wager !== own)
        .sort((a, b) => onRail(b) - onRail(a) || b.amount - a.amount);
      standing = arrange(standing, others, { amount: amount - (own?.amount ?? 0), bettors: bettors - (own ? 1 : 0) });
      for (const [index, wager] of standing.entries()) {
        places[index].show(wager, { net: netOn(state, wager?.amount ?? 0), stepMs });
      }
      const net = netOn(state, 10_000);
      if (!changed(amount, bettors, net)) return;
      const count = ngettext("{count} bettor", "{count} bettors", bettors);
      fill(crowd, bettors > 0 && `${shortChips(amount)} · ${count}`);
      element.classList.toggle("won", (net ?? 0) > 0);
      element.classList.toggle("beaten", (net ?? 0) < 0);
    },
  };
}
