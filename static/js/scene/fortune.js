/** What a hand did to the viewer's stack, heard and seen in proportion. With no bet of their own, they see who doubled up, or lost everything. @import {Fortune} from "../game/suspense.js" @import {State, View} from "../client/types.js" */

import { sum } from "../client/store.js";
import { signedChips } from "../game/money.js";
import { chipsInHand, lockedBets, netOf } from "../game/people.js";
import { fortuneOf } from "../game/suspense.js";
import { $, fill, h, isolated, watcher, withNames } from "../lib/dom.js";
import { percent } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";
import { animate } from "./motion.js";
import { tones } from "./sound.js";
import { scatter } from "./sparks.js";
import { plan, put } from "./stage.js";

const DOUBLED = 0.95; // an all-in on Banker, less its commission
/** By weight. A win rises, and a loss only ever falls. */
const TUNES = {
  win: [
    [659, 784],
    [523, 659, 784, 1047],
    [392, 523, 659, 784, 659, 784, 1047, 1319, 1568],
  ],
  loss: [[], [262, 196], [220, 175, 147, 110]],
};
const SPARKS = [0, 14, 48];

/** @param {Fortune} fortune */
function ownWords({ net, share, isRuin }) {
  if (isRuin) return _("That was all of your chips");
  return net < 0
    ? _("That was {share} of your chips", { share: percent(Math.min(share, 0.99)) })
    : _("Your chips grow by {share}", { share: percent(share) });
}

/** @param {Fortune & {nickname: string}} fortune */
function othersWords(fortune) {
  if (fortune.isRuin) return _("{nickname} loses it all", fortune);
  return fortune.share < 1.5 ? _("{nickname} doubles up", fortune) : _("A big win for {nickname}", fortune);
}

/** @param {State} state @returns {(Fortune & {words: string, isOwn: boolean}) | null} */
function fortuneNow(state) {
  const { round, you } = state;
  if (!round?.result) return null;
  if (you?.last?.round === round.id) {
    const own = fortuneOf(you.last, chipsInHand(state));
    return own.net ? { ...own, words: ownWords(own), isOwn: true } : null;
  }
  if (you && sum(you.stakes)) return null; // their own is on its way
  const [first] = lockedBets(state)
    .filter(({ automatic }) => !automatic)
    .map(({ nickname, stakes, chips }) => {
      const [staked, net] = [sum(stakes), netOf(round, stakes) ?? 0];
      return { ...fortuneOf({ staked, returned: staked + net }, chips + net), nickname: isolated(nickname) };
    })
    .filter(({ net, share, isRuin }) => isRuin || (net > 0 && share >= DOUBLED))
    .sort((a, b) => Math.sign(b.net) - Math.sign(a.net) || Math.abs(b.net) - Math.abs(a.net));
  return first ? { ...first, words: othersWords(first), isOwn: false } : null;
}

function overTheSpots() {
  const { box } = plan.zones.find((zone) => !zone.slim) ?? plan.zones[0];
  return { x: plan.width / 2, y: box.y };
}

/** @param {() => {x: number, y: number}} [place] @returns {View} */
export function fortuneView(place = overTheSpots) {
  const [box, changed] = [$("#fortune"), watcher()];
  return (state, frame) => {
    if (frame.type === "bend") return;
    const { round, you } = state;
    if (round?.result) put(box, place());
    // A refill changes the balance, but not what the hand meant.
    if (!changed(round?.result && round.id, you?.last?.round)) return;
    const fortune = fortuneNow(state);
    const kind = fortune && fortune.net > 0 ? "win" : "loss";
    box.className = fortune ? `${kind} ${fortune.isOwn ? "own" : ""}` : "";
    const isGreat = fortune?.weight === 2 && (frame.type !== "snapshot" || fortune.isRuin);
    $("#scene").classList.toggle("stricken", isGreat && fortune.isOwn && kind === "loss");
    fill(
      box,
      isGreat && h("p", {}, h("b", {}, signedChips(fortune.net)), " ", h("span", {}, ...withNames(fortune.words))),
    );
    if (!fortune || frame.type === "snapshot") return;
    const { weight } = fortune;
    tones(TUNES[kind][weight], kind === "win" ? 0.09 : 0.24, 0.3 + 0.25 * weight, 0.08 + 0.03 * weight);
    if (kind === "win") scatter(box, SPARKS[weight], plan.cardWidth * 2 * weight);
    const entrance = kind === "win" ? ["scale(.3)", "scale(1.15)", "none"] : ["translateY(-12px)", "none"];
    if (isGreat) animate(box.children[0], { transform: entrance, opacity: [0, 1] }, { duration: 600 });
  };
}
