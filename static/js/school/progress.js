/**
 * What a pupil knows, kept in the browser, and what to ask next.
 *
 * @typedef {object} Progress
 * @property {Record<string, number>} runs right answers in a row, by cell of the drawing table; 0 after a wrong one
 * @property {{drill: string, name: string, wait: number}[]} missed cases, each with the questions to go until it is back
 * @property {number | null} best score in the timed test
 */

import { recall, remember } from "../lib/memory.js";
import { DRILLS, HARD } from "./drills.js";

const RUN_TO_KNOW = 2;
const QUESTIONS_BETWEEN = 3;
const MOST_MISSED = 60;
const WEIGHT_ONCE_KNOWN = 0.3;

/** Whatever does not fit today's drills is left out. @returns {Progress} */
export function progress() {
  const { runs, missed, best } = /** @type {any} */ (recall("school", {}));
  return {
    runs: Object.fromEntries(Object.entries(runs ?? {}).filter(([, run]) => Number.isInteger(run))),
    missed: (Array.isArray(missed) ? missed : []).filter(
      (miss) => DRILLS[miss?.drill]?.cases?.[miss.name] > 0 && Number.isInteger(miss.wait),
    ),
    best: Number.isInteger(best) ? best : null,
  };
}

/** @param {Partial<Progress>} changes */
const save = (changes) => remember("school", { ...progress(), ...changes });

export const forgetProgress = () => remember("school", {});

/** @param {Progress} known @param {string} cell */
export function levelOf({ runs }, cell) {
  if (!(cell in runs)) return "new";
  return runs[cell] >= RUN_TO_KNOW ? "known" : runs[cell] ? "learning" : "missed";
}

/** @param {string} cell @param {boolean} right */
export function noteCell(cell, right) {
  const { runs } = progress();
  save({ runs: { ...runs, [cell]: right ? (runs[cell] ?? 0) + 1 : 0 } });
}

/** A case that was missed keeps coming back until it is answered rightly. @param {string} drill @param {string} name @param {boolean} right */
export function noteCase(drill, name, right) {
  const others = progress()
    .missed.filter((miss) => miss.drill !== drill || miss.name !== name)
    .map((miss) => (miss.drill === drill ? { ...miss, wait: Math.max(miss.wait - 1, 0) } : miss));
  save({ missed: (right ? others : [...others, { drill, name, wait: QUESTIONS_BETWEEN }]).slice(-MOST_MISSED) });
}

/** @param {number} score @returns {boolean} whether it beats the best so far */
export function noteScore(score) {
  const { best } = progress();
  save({ best: Math.max(score, best ?? 0) });
  return score > (best ?? 0);
}

/**
 * A missed case whose turn has come, or else one drawn by weight.
 * @param {Progress} known @param {string} drill @param {{last?: string, gapsOnly?: boolean}} [wishes]
 */
export function nextCase(known, drill, { last, gapsOnly } = {}) {
  const missed = known.missed.filter((miss) => miss.drill === drill);
  const due = missed.find(({ wait }) => wait <= 0);
  if (due) return due.name;
  const { cases } = DRILLS[drill];
  /** @param {string} name */
  const isKnown = (name) => ["banker", "coup"].includes(drill) && levelOf(known, name) === "known";
  const open = Object.keys(cases).filter((name) => name !== last && !missed.some((miss) => miss.name === name));
  const gaps = gapsOnly ? open.filter((name) => !isKnown(name)) : [];
  const names = gaps.length ? gaps : open;
  const weights = names.map((name) => cases[name] * (isKnown(name) && cases[name] < HARD ? WEIGHT_ONCE_KNOWN : 1));
  let left = Math.random() * weights.reduce((all, weight) => all + weight);
  for (const [at, weight] of weights.entries()) {
    left -= weight;
    if (left < 0) return names[at];
  }
  return names[0];
}
