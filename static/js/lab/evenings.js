/** Plays a system through many evenings, and sums them up. @import {Ending} from "./shoes.js" @import {Question} from "./question.js" */

import { CHIP, wholeChips } from "../game/money.js";
import { SYSTEMS } from "./systems.js";

const EVENINGS = 10_000;
const EVENINGS_DRAWN = 60;
const USUAL_DEVIATIONS = 1.96; // 19 results in 20 fall within this many of what is expected

/** @typedef {{chips: number, staked: number, onBanker: number, swings: number, path: number[] | null}} Evening `swings` adds up the square of each hand's result */

/** @param {string} system @param {Question} question @param {Ending[]} endings @param {number[] | null} path gets the chips after each hand @returns {Evening} */
export function play(system, { spot, unit, bankroll, maximum, hands, stop }, endings, path) {
  const [after, enough] = [SYSTEMS[system].start(), stop ? bankroll + stop : Infinity];
  let units = SYSTEMS[system].first;
  let backed = spot === "player" ? "player" : "banker";
  let chips = bankroll;
  let staked = 0;
  let onBanker = 0;
  let swings = 0;
  for (let hand = 0; hand < hands && chips >= unit && chips < enough; hand++) {
    const { winner, player, banker } = endings[hand];
    const stake = Math.min(units * unit, maximum, wholeChips(chips));
    const net = (stake / CHIP) * (backed === "banker" ? banker : player) - stake;
    chips += net;
    swings += net * net;
    staked += stake;
    if (backed === "banker") onBanker += stake;
    path?.push(chips);
    if (winner === "tie") continue;
    units = after(winner === backed);
    if (spot === "last") backed = winner;
  }
  return { chips, staked, onBanker, swings, path };
}

/** Every system gets the same shoes. Yields the share that is done. @param {Question} question @param {() => Ending[]} nextShoe @returns {Generator<number, Evening[][]>} */
export function* playEvenings(question, nextShoe) {
  const played = question.systems.map(() => /** @type {Evening[]} */ ([]));
  for (let evening = 0; evening < EVENINGS; evening++) {
    const endings = nextShoe();
    while (endings.length < question.hands) endings.push(...nextShoe());
    for (const [at, system] of question.systems.entries())
      played[at].push(play(system, question, endings, evening < EVENINGS_DRAWN ? [question.bankroll] : null));
    yield evening / EVENINGS;
  }
  return played;
}

/** @typedef {Record<string, {edge: number, win: number}>} Exact the odds of Player and of Banker */
/** @typedef {ReturnType<typeof summary>} Summary */

/** @param {Evening[]} evenings @param {Question} question @param {Exact} exact */
export function summary(evenings, { bankroll, unit }, exact) {
  /** @param {(evening: Evening) => number | boolean} part */
  const sum = (part) => evenings.reduce((all, evening) => all + Number(part(evening)), 0);
  const [net, staked] = [sum(({ chips }) => chips - bankroll), sum((evening) => evening.staked)];
  const edge = exact.player.edge + ((exact.banker.edge - exact.player.edge) * sum(({ onBanker }) => onBanker)) / staked;
  return {
    ruined: sum(({ chips }) => chips < unit),
    ahead: sum(({ chips }) => chips > bankroll),
    behind: sum(({ chips }) => chips < bankroll),
    average: net / evenings.length,
    averageStaked: staked / evenings.length,
    share: net / staked,
    edge,
    // By the hands, since the evenings' results can all look safe when the one that loses everything is rare.
    usualError: (USUAL_DEVIATIONS * Math.sqrt(sum(({ swings }) => swings))) / staked,
    ends: Float64Array.from(evenings, ({ chips }) => chips).sort(),
    paths: evenings.flatMap(({ path }) => (path ? [path] : [])),
  };
}
