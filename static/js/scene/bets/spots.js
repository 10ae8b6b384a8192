/** The spots on the felt, with everyone's chips. @import {Frame, Stakes, State, View} from "../../client/types.js" */

import { termsOf } from "../../client/store.js";
import { peopleOf } from "../../game/people.js";
import { styleTraitsOf } from "../../game/traits.js";
import { briefChips, NAMES, paysText, winsWhen } from "../../game/words.js";
import { $, afterPaint, fill, h, setText, watcher } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/memory.js";
import { clickOnLift } from "../../lib/taps.js";
import { plan, planWatcher } from "../stage.js";
import { fly } from "./flights.js";
import { printOn, spotOn } from "./spot.js";

/**
 * @typedef {object} Viewer the part of the App that the scene needs, which a replay can supply too
 * @property {State | null} state
 * @property {boolean} isOpen
 * @property {{stakes: Stakes, unconfirmed?: string[]}} expected
 */

/** The first tap on a side bet's name asks what it is, and costs nothing. @param {Event} event @param {string} spot */
function onlyAsks({ target }, spot) {
  /** @type {string[]} */
  const explained = recall("explained", []);
  const asks = target instanceof Element && target.matches("[title] .name") && !explained.includes(spot);
  if (asks) remember("explained", [...explained, spot]);
  return asks;
}

/** @param {Viewer} app @param {(spot: string) => void} onTap @returns {View} */
export function spotsView(app, onTap) {
  const [felt, replanned, termsChanged, opened] = [$("#spots"), planWatcher(), watcher(), watcher()];
  /** @type {Map<string, ReturnType<typeof spotOn>>} */
  const spots = new Map();
  const tuckedStake = h("span", { class: "pays" });
  const more = h("button", { type: "button", "aria-expanded": "false", onclick: () => showExtras(!extrasOpen) });
  let extrasOpen = false;
  clickOnLift(felt);

  /** On a phone the other side bets open over the place of the cards, which is empty while betting. @param {boolean} open */
  function showExtras(open) {
    extrasOpen = open && app.state?.round?.phase === "betting";
    more.setAttribute("aria-expanded", String(extrasOpen));
    $(".felt").classList.toggle("extras-open", extrasOpen);
  }

  /** @param {State} state */
  function lay(state) {
    const [terms, tappable] = [termsOf(state), styleTraitsOf(state).house_banked];
    const focused = document.activeElement?.getAttribute("data-spot");
    spots.clear();
    const printed = plan.zones.map((zone) => {
      const { spot } = zone;
      if (spot === "more") return printOn(more, zone, _("Side bets"), [tuckedStake]);
      const element = tappable
        ? h("button", {
            type: "button",
            "data-spot": spot,
            title: winsWhen(spot, terms),
            onclick: (event) => onlyAsks(event, spot) || onTap(spot),
          })
        : h("div");
      const [name, pays] = tappable
        ? [NAMES[spot], paysText(spot, terms)]
        : [spot === "bank" ? _("Bank") : _("Covers"), spot === "bank" ? "" : _("Bets against the bank")];
      spots.set(spot, spotOn(element, zone, name, pays, tappable && state.you !== null));
      return element;
    });
    fill(felt, ...printed);
    spots.get(focused ?? "")?.element.focus({ preventScroll: true });
    showExtras(extrasOpen && more.isConnected);
  }

  /** @param {Frame} frame */
  function throwChips({ type, command }) {
    for (const [spot, amount] of Object.entries(command.stakes)) {
      const ends = [
        document.querySelector('#chips [aria-pressed="true"]'),
        spots.get(spot)?.element.querySelector(".mine"),
      ];
      const [from, to] = type === "sent" ? ends : ends.reverse();
      afterPaint(() => fly(amount, from, to, type === "sent" ? 160 : 450));
    }
  }

  return (state, frame) => {
    if (frame.type === "bend") return;
    const [terms, { round, you }, people] = [termsOf(state), state, peopleOf(state)];
    const relaid = [replanned(), termsChanged(terms.commission, terms.tie_pays, terms.odds, !you)].includes(true);
    if (relaid) lay(state);
    if (extrasOpen && round?.phase !== "betting") showExtras(false);
    const open = round?.phase === "betting" && app.isOpen;
    if (opened(open) || relaid) {
      for (const button of felt.querySelectorAll("button")) button.setAttribute("aria-disabled", String(!open));
    }
    const stepMs = relaid || frame.type === "snapshot" ? 0 : terms.step_ms;
    const [{ stakes, unconfirmed = [] }, me] = [app.expected, you && people.get(you.player)];
    let tucked = 0;
    for (const zone of plan.zones) {
      const spot = spots.get(zone.spot);
      if (!["sent", "own_stakes"].includes(frame.type)) spot?.showOthers(state, people, frame.still ? 0 : stepMs);
      if (!spot || !me) continue;
      const [hoped, sure] = [stakes[zone.spot] ?? 0, me.stakes[zone.spot] ?? 0];
      const doubt =
        hoped < sure ? "unconfirmed leaving" : hoped > sure || unconfirmed.includes(zone.spot) ? "unconfirmed" : "";
      spot.showMine(state, me, Math.max(hoped, sure), doubt, stepMs);
      if (zone.tucked) tucked += Math.max(hoped, sure);
    }
    const hidden = plan.zones.filter((zone) => zone.tucked);
    setText(tuckedStake, tucked ? `● ${briefChips(tucked)}` : _("{count} more", { count: hidden.length }));
    more.classList.toggle(
      "won",
      hidden.some(({ spot }) => me?.stakes[spot] && round?.result?.winning_spots.includes(spot)),
    );
    if (frame.command?.type === "bet" && ["sent", "refused"].includes(frame.type)) throwChips(frame);
  };
}
