/** Reads a question from an address, or from the form, which has the same names. */

import { amountProblem, CHIP, chips, readChips } from "../game/money.js";
import { _ } from "../lib/i18n.js";
import { SYSTEMS } from "./systems.js";

/** @typedef {{systems: string[], spot: string, unit: number, bankroll: number, maximum: number, hands: number, stop: number, seed: number}} Question */

const MOST_CHIPS = 1_000_000 * CHIP;
export const MOST_HANDS = 1000;
const MOST_SEED = 999_999_999;
/** @type {Record<string, string>} */
export const DEFAULTS = {
  system: "martingale",
  spot: "player",
  unit: "10",
  bankroll: "1000",
  maximum: "500",
  hands: "100",
  stop: "",
  compare: "",
  seed: "",
};

/** "D'Alembert " and "dalembert" are one name. @param {string} text */
const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** @param {URLSearchParams} asked @returns {{typed: Record<string, string>, problems: Record<string, string>, question: Question}} */
export function readQuestion(asked) {
  const typed = Object.fromEntries(
    Object.entries(DEFAULTS).map(([name, usual]) => [name, asked.get(name)?.trim() ?? usual]),
  );
  /** @type {Record<string, string>} */
  const problems = {};

  /** @param {string} name @param {string[]} choices */
  function oneOf(name, choices) {
    const chosen = choices.find((choice) => folded(choice) === folded(typed[name]));
    if (chosen === undefined)
      problems[name] = _("The address asks for “{name}”, which is not one of these.", {
        name: typed[name].slice(0, 40),
      });
    typed[name] = chosen ?? "?";
    return typed[name];
  }

  /** @param {string} name */
  function amount(name) {
    const read = readChips(typed[name]);
    if (!read) problems[name] = amountProblem(typed[name]);
    else if (read > MOST_CHIPS) problems[name] = _("At most {most}.", { most: chips(MOST_CHIPS) });
    return read ?? 0;
  }

  /** @param {string} name @param {number} most */
  function count(name, most) {
    const read = (readChips(typed[name]) ?? 0) / CHIP;
    if (!read || read > most)
      problems[name] = _("Enter a whole number from 1 to {most}.", { most: chips(most * CHIP) });
    return read;
  }

  const systems = Object.keys(SYSTEMS);
  const question = {
    systems: [...new Set([oneOf("system", systems), oneOf("compare", ["", ...systems])])].filter(Boolean),
    spot: oneOf("spot", ["player", "banker", "last"]),
    unit: amount("unit"),
    bankroll: amount("bankroll"),
    maximum: amount("maximum"),
    hands: count("hands", MOST_HANDS),
    stop: typed.stop && typed.stop !== "0" ? amount("stop") : 0,
    seed: typed.seed ? count("seed", MOST_SEED) : 1,
  };
  for (const name of /** @type {const} */ (["bankroll", "maximum"]))
    if (!problems.unit && question[name] < question.unit)
      problems[name] ??= _("At least one unit: {unit}.", { unit: chips(question.unit) });
  return { typed, problems, question };
}
