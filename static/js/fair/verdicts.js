/**
 * What this browser remembers of its verdicts: alarms until they are dismissed, and its latest rounds.
 *
 * @typedef {object} Verdict
 * @property {number} round
 * @property {string[]} flaws proof of cheating
 * @property {string[]} reasons why the check fell short, none of them proof
 * @property {boolean} checked whether there was a record to check
 * @property {boolean} withOwnSeed
 * @property {number} missing seeds
 * @property {boolean} slighted our seed is missing, though it was sent at once on a quick link
 */

import { recall, remember } from "../lib/memory.js";
import { FLAWS, INNOCENT } from "./flaws.js";

export const PATTERN = { slights: 3, rounds: 10 };
const KEPT_REASONS = 20;

/** @template {{round: number}} T @param {T[]} list @param {T} entry @param {number} most */
const withLatest = (list, entry, most) =>
  [...list.filter(({ round }) => round !== entry.round), entry].sort((a, b) => a.round - b.round).slice(-most);

/** @returns {{round: number, reasons: string[]}[]} */
const keptReasons = () => recall("reasons", []);

/** What lay behind a round's quiet mark, in words. @param {number} round */
export const reasonsOf = (round) =>
  (keptReasons().find((kept) => kept.round === round)?.reasons ?? []).map((code) => FLAWS[code]);

export class Verdicts {
  #alarmsKey;
  #seedsKey;

  /** @param {string} slug */
  constructor(slug) {
    this.#alarmsKey = `failures:${slug}`;
    this.#seedsKey = `seeded:${slug}`;
  }

  /** Earlier releases stored alarms for things that are no proof. */
  get alarms() {
    return recall(this.#alarmsKey, /** @type {Verdict[]} */ ([]))
      .map((verdict) => ({ ...verdict, flaws: verdict.flaws.filter((code) => !INNOCENT.includes(code)) }))
      .filter(({ flaws }) => flaws.length);
  }

  /** @param {Verdict} verdict */
  keepAlarm(verdict) {
    remember(this.#alarmsKey, withLatest(this.alarms, verdict, Number.POSITIVE_INFINITY));
  }

  /** @param {number} round */
  dismissAlarm(round) {
    remember(
      this.#alarmsKey,
      this.alarms.filter((kept) => kept.round !== round),
    );
  }

  /** @param {Verdict} verdict */
  note({ round, reasons, withOwnSeed, slighted }) {
    if (reasons.length || reasonsOf(round).length)
      remember("reasons", withLatest(keptReasons(), { round, reasons }, KEPT_REASONS));
    const noted = this.#seeded.some((kept) => kept.round === round); // a reload examines a round again
    if (!noted && (withOwnSeed || reasons.includes("own_seed")))
      remember(this.#seedsKey, withLatest(this.#seeded, { round, slighted }, PATTERN.rounds));
  }

  /** In the last rounds at this table that had a pledge of ours. */
  get slights() {
    return this.#seeded.filter(({ slighted }) => slighted).length;
  }

  dismissSlights() {
    remember(
      this.#seedsKey,
      this.#seeded.map(({ round }) => ({ round, slighted: false })),
    );
  }

  /** @returns {{round: number, slighted: boolean}[]} */
  get #seeded() {
    return recall(this.#seedsKey, []);
  }
}
