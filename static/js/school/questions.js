/**
 * What can be asked about some cards, with the answer from rules.js and the rule in words. @import {Hands} from "./cards.js"
 *
 * @typedef {{value: string, label: string, looks?: string}} Option
 *
 * @typedef {object} Question
 * @property {Hands} hands on the felt
 * @property {string} prompt
 * @property {Option[]} options
 * @property {string} answer the value of the right option
 * @property {string} rule
 * @property {string} [cell] of the drawing table, if the question tests one
 * @property {boolean} [counted] whether the totals are shown
 */

import { bankerRule } from "../game/calls.js";
import { bankerDraws, isNatural, nextHand, thirdValue, total, value, winnerOf } from "../game/rules.js";
import { NAMES } from "../game/words.js";
import { sentences } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";
import { DIGITS } from "./cards.js";
import { cellsFor } from "./cells.js";

/** @param {string} spot @returns {Option} */
export const spotOption = (spot) => ({ value: spot, label: NAMES[spot], looks: spot });

const DRAW_OR_STAND = [
  { value: "draws", label: _("Draws") },
  { value: "stands", label: _("Stands") },
];

/** @param {string[]} cards */
const counting = (cards) => cards.map(value).join(" + ");

/** @param {Hands} hands @returns {Question} */
export function askTotal(hands) {
  const sum = hands.player.reduce((all, card) => all + value(card), 0);
  const values = { cards: counting(hands.player), sum, total: total(hands.player) };
  const rule = [
    hands.player.some((card) => value(card) < 2) && _("An ace counts 1. Tens and pictures count 0."),
    sum > 9 ? _("{cards} = {sum}, and only the last digit counts: {total}.", values) : _("{cards} = {sum}.", values),
  ];
  return {
    hands,
    prompt: _("What is Player's total?"),
    options: DIGITS.map((digit) => ({ value: String(digit), label: String(digit) })),
    answer: String(values.total),
    rule: sentences(...rule),
  };
}

/** @param {Hands} hands of two cards each @returns {Question} */
export function askPlayer(hands) {
  const { player, banker } = hands;
  const natural = isNatural(player) || isNatural(banker);
  return {
    hands,
    prompt: _("Does Player draw?"),
    options: DRAW_OR_STAND,
    answer: nextHand(player, banker) === "player" ? "draws" : "stands",
    rule: natural
      ? _("{hand} has a natural {total}: nobody draws.", {
          hand: isNatural(player) ? NAMES.player : NAMES.banker,
          total: total(isNatural(player) ? player : banker),
        })
      : _("Player has {total}. Player draws on 0 to 5, and stands on 6 or 7.", { total: total(player) }),
    cell: cellsFor(player, banker)[0],
    counted: true,
  };
}

/** @param {Hands} hands once Player has drawn or stood @returns {Question} */
export function askBanker(hands) {
  const [banker, third] = [total(hands.banker), thirdValue(hands.player)];
  const rule = [
    bankerRule({ banker, third }),
    third === 0 && _("A third card worth 0 is still a card: Player did not stand."),
    third && _("Player's third card is worth {third}.", { third }),
  ];
  return {
    hands,
    prompt: _("Does Banker draw?"),
    options: DRAW_OR_STAND,
    answer: bankerDraws(banker, third) ? "draws" : "stands",
    rule: sentences(...rule),
    cell: cellsFor(hands.player, hands.banker).pop(),
    counted: true,
  };
}

/** @param {Hands} hands of a finished coup @returns {Question} */
export function askWinner(hands) {
  const { player, banker } = hands;
  const totals = _("Player has {player} and Banker has {banker}.", { player: total(player), banker: total(banker) });
  const answer = winnerOf(player, banker);
  return {
    hands,
    prompt: _("Who wins?"),
    options: ["player", "tie", "banker"].map(spotOption),
    answer,
    rule: `${totals} ${answer === "tie" ? _("Equal totals are a tie.") : _("The total closer to 9 wins.")}`,
  };
}

/** @param {Hands} hands @returns {Pick<Question, "rule" | "cell">} */
function whyNext(hands) {
  const { player, banker } = hands;
  if (banker.length < 2) return { rule: _("The first four cards go to Player, Banker, Player, Banker.") };
  if (banker.length === 3) return { rule: _("No hand takes more than three cards, and Banker's is the last.") };
  if (player.length === 3) return askBanker(hands);
  const forPlayer = askPlayer(hands);
  if (forPlayer.cell !== "player-stands") return forPlayer;
  const { rule, cell } = askBanker(hands);
  return {
    rule: sentences(
      _("Player has {player} and Banker has {banker}.", { player: total(player), banker: total(banker) }),
      rule,
    ),
    cell,
  };
}

/** @param {Hands} hands at any moment of a coup @returns {Question} */
export function askNextCard(hands) {
  const { rule, cell } = whyNext(hands);
  return {
    hands,
    prompt: _("Who gets the next card?"),
    options: [spotOption("player"), { value: "nobody", label: _("Nobody") }, spotOption("banker")],
    answer: nextHand(hands.player, hands.banker) ?? "nobody",
    rule,
    cell,
  };
}
