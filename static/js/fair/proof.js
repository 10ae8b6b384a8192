/** Checks a round's record by itself. table/rules/proof.py is its twin, with the same codes. @import {Frame} from "../client/types.js" */

import { bankerDraws, DECK, isNatural, playerDraws, thirdValue, total, winnerOf } from "../game/rules.js";
import { TRAITS } from "../generated/game.js";
import { automaticStakesAreAllowed } from "./automatic.js";
import { commitmentOf, draw, keyOf, pledgeOf } from "./scheme.js";

/** @param {unknown} a @param {unknown} b */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {string[]} player @param {string[]} banker */
export const inOrderDrawn = (player, banker) => [
  player[0],
  banker[0],
  player[1],
  banker[1],
  ...player.slice(2),
  ...banker.slice(2),
];

/** @param {unknown} text @param {number} [digits] */
const isHex = (text, digits = 64) => typeof text === "string" && text.length === digits && !/[^0-9a-f]/.test(text);

/** @param {unknown} list @param {(item: any) => boolean} test */
const isListOf = (list, test) => Array.isArray(list) && list.every(test);

/** @param {any} entry */
const isAutomaticStake = (entry) =>
  Number.isInteger(entry?.player) &&
  entry.stakes?.constructor === Object &&
  Object.values(entry.stakes).every(Number.isInteger);

/** @param {Frame} r */
const isWellFormed = (r) =>
  r.format === 1 &&
  Object.keys(TRAITS).includes(r.style) &&
  isHex(r.shoe, 32) &&
  isListOf([r.commitment, r.house_seed], (text) => isHex(text)) &&
  isListOf([r.number, r.decks], (count) => Number.isInteger(count) && count >= 1) &&
  r.decks <= 8 &&
  isListOf(r.remaining, (copies) => Number.isInteger(copies) && copies >= 0) &&
  r.remaining.length === DECK.length &&
  isListOf(r.pledges, (entry) => isHex(entry?.pledge) && (entry.seed === null || isHex(entry.seed))) &&
  isListOf(r.automatic === undefined ? [] : r.automatic, isAutomaticStake) &&
  isListOf([r.cards, r.player, r.banker], (cards) => isListOf(cards, (card) => DECK.includes(card)));

/** @param {Frame} record */
function followsRules({ style, terms, player, banker }) {
  if (![player, banker].every((hand) => hand.length === 2 || hand.length === 3)) return false;
  const [playerDrew, bankerDrew] = [player.length === 3, banker.length === 3];
  if (isNatural(player) || isNatural(banker)) return !playerDrew && !bankerDrew;
  const [playerTotal, bankerTotal, third] = [total(player.slice(0, 2)), total(banker.slice(0, 2)), thirdValue(player)];
  const playerChooses = TRAITS[style].players_choose && playerTotal === 5;
  const optional = (bankerTotal === 3 && third === 9) || (bankerTotal === 5 && third === 4);
  const bankerChooses = TRAITS[style].players_choose && (terms?.bound_banker !== true || optional);
  return (
    (playerChooses || playerDrew === playerDraws(playerTotal)) &&
    (bankerChooses || bankerDrew === bankerDraws(bankerTotal, third))
  );
}

/** @param {Frame} record @returns {string[]} a code for each thing that is wrong */
export function checkRecord(record) {
  if (!isWellFormed(record)) return ["format"];
  const { commitment, house_seed, cards, player, banker, winner } = record;
  /** @type {import("./scheme.js").Pledge[]} */
  const pledges = record.pledges;
  /** @type {number[]} */
  const remaining = record.remaining;
  const flaws = [];
  if (commitmentOf(record.shoe, record.number, house_seed) !== commitment) flaws.push("commitment");
  const listed = pledges.map(({ pledge }) => pledge);
  if (!same(listed, [...new Set(listed)].sort()) || listed.length > 32) flaws.push("pledges");
  for (const { pledge, seed } of pledges) if (seed && pledgeOf(commitment, seed) !== pledge) flaws.push("seed");
  if (!automaticStakesAreAllowed(record)) flaws.push("automatic");
  if (Math.max(...remaining) > record.decks || remaining.reduce((a, b) => a + b) < 6) return [...flaws, "remaining"];
  if (!(cards.length || player.length || banker.length || winner || pledges.length)) return flaws;
  const drawn = draw(keyOf(commitment, house_seed, pledges), remaining, 6);
  if (cards.length < 4 || !same(cards, drawn.slice(0, cards.length))) return [...flaws, "cards"];
  if (!followsRules(record) || !same(cards, inOrderDrawn(player, banker))) return [...flaws, "hands"];
  return winnerOf(player, banker) === winner ? flaws : [...flaws, "winner"];
}
