/**
 * The six drills. Each has a list of cases, and sets a case as one question or a series, with fresh cards every time.
 * @import {Hands} from "./cards.js" @import {Question} from "./questions.js"
 *
 * @typedef {object} Drill
 * @property {Record<string, number>} cases by name, with how often each comes up
 * @property {(name: string) => Question[]} set
 */

import { CHIP } from "../game/money.js";
import { bankerDraws, nextHand, total } from "../game/rules.js";
import { anyOf, cardWorth, coupWhere, DIGITS, handsAt, playedOut, twoCards } from "./cards.js";
import { askPayout, ENDINGS } from "./payouts.js";
import { askBanker, askNextCard, askPlayer, askTotal, askWinner } from "./questions.js";

/** A case with this weight or more stays frequent even once it is known. */
export const HARD = 4;
const STAKES = [5, 10, 15, 25, 35, 40, 60, 75, 100, 130, 175, 250, 500];

/** Every combination, named by its parts with hyphens between. @param {any[][]} lists @param {(...parts: any[]) => number} weigh */
function casesOf(lists, weigh) {
  const combinations = lists.reduce((all, list) => all.flatMap((parts) => list.map((part) => [...parts, part])), [[]]);
  return Object.fromEntries(combinations.map((parts) => [parts.join("-"), weigh(...parts)]));
}

/** @param {string} name */
const numbersIn = (name) => name.split("-").map(Number);

/** @param {number} row @param {number | "none"} third */
function weightOfCell(row, third) {
  if (third === "none") return row === 6 ? 14 : 2;
  if (row === 3 && third === 8) return 14;
  if (third === 0) return row >= 3 && row <= 6 ? 10 : HARD;
  const isEdge = [third - 1, Math.min(third + 1, 9)].some((next) => bankerDraws(row, next) !== bankerDraws(row, third));
  return isEdge ? 2 : 1;
}
const CELLS = casesOf([DIGITS.slice(0, 8), ["none", ...DIGITS]], weightOfCell);

/** @param {string} cell */
function handsOfCell(cell) {
  const [row, third] = cell.split("-");
  return handsAt(Number(row), third === "none" ? null : Number(third));
}

/** Mostly winning Banker bets, since those need the arithmetic. @param {string} spot @param {string} commission @param {string} ending */
function weightOfPayout(spot, commission, ending) {
  if (spot !== "banker") return spot === ending ? 1 : 0.15;
  if (commission === "commission") return ending === "banker" ? 10 : 1;
  return ending === (commission === "ez" ? "dragon" : "six") ? 2 : 0.4;
}

/** A question before each card, one when the cards are complete, and then the result. @param {Hands} coup */
function dealing(coup) {
  /** @type {Hands} */
  let hands = { player: [], banker: [] };
  const questions = [];
  for (;;) {
    questions.push(askNextCard(hands));
    const hand = nextHand(hands.player, hands.banker);
    if (!hand) return [...questions, askWinner(hands)];
    hands = { ...hands, [hand]: coup[hand].slice(0, hands[hand].length + 1) };
  }
}

/** @type {Record<string, Drill>} */
export const DRILLS = {
  total: {
    cases: { ...casesOf([DIGITS, DIGITS], () => 1), ...casesOf([DIGITS, DIGITS, DIGITS], () => 0.1) },
    set: (name) => [askTotal({ player: numbersIn(name).map(cardWorth), banker: [] })],
  },
  player: {
    cases: casesOf([DIGITS, DIGITS], (player) => (player === 5 || player === 6 ? 3 : 1)),
    set(name) {
      const [player, banker] = numbersIn(name).map(twoCards);
      return [askPlayer({ player, banker })];
    },
  },
  banker: { cases: CELLS, set: (cell) => [askBanker(handsOfCell(cell))] },
  winner: {
    cases: casesOf([DIGITS, DIGITS], (player, banker) => (Math.abs(player - banker) <= 1 ? 2 : 1)),
    set: (name) => [askWinner(coupWhere(({ player, banker }) => `${total(player)}-${total(banker)}` === name))],
  },
  pays: {
    cases: casesOf(
      [["player", "banker", "tie"], ["commission", "no_commission", "ez"], Object.keys(ENDINGS), STAKES],
      weightOfPayout,
    ),
    set(name) {
      const [spot, commission, ending, stake] = name.split("-");
      return [askPayout(coupWhere(ENDINGS[ending]), spot, Number(stake) * CHIP, commission)];
    },
  },
  coup: {
    cases: { ...CELLS, player: 15, banker: 15 },
    /** A case is a cell, or the hand that has a natural. */
    set(name) {
      if (name in CELLS) return dealing(playedOut(handsOfCell(name)));
      const hands = { player: twoCards(anyOf(DIGITS)), banker: twoCards(anyOf(DIGITS)) };
      return dealing({ ...hands, [name]: twoCards(anyOf([8, 9])) });
    },
  },
};
