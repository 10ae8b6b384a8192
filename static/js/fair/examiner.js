/**
 * Gives the verdict on a round that has ended, and keeps trying for a record that could not be fetched.
 * @import {Frame, Settlement} from "../client/types.js"
 * @import {Seeds} from "./seeds.js"
 * @import {OwnSeed, Testimony} from "./testimony.js"
 * @import {Verdict} from "./verdicts.js"
 * @typedef {{seen: Testimony, proof: Frame | null, paid?: Settlement | null}} Evidence
 */

import { recall, remember } from "../lib/memory.js";
import { INNOCENT } from "./flaws.js";
import { crossExamine, recordFrom } from "./testimony.js";

const FETCH_MS = 8000;
const RETRY_SECONDS = [1, 2, 4, 8, 15, 30, 60, 120];
const MOST_UNFETCHED = 5;

/** Null for any failure, which the verdict then reports. @param {number} round @returns {Promise<Frame | null>} */
function fetchRecord(round) {
  const request = new AbortController();
  setTimeout(() => request.abort(), FETCH_MS);
  return fetch(`/api/rounds/${round}/`, { signal: request.signal })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}

/** @param {Evidence} evidence @param {OwnSeed[]} own @param {Frame[]} records @param {boolean} unfetched @returns {Verdict | null} */
function verdictOn({ seen, paid }, own, records, unfetched) {
  const found = new Set([...seen.flaws, ...records.flatMap((record) => crossExamine(seen, record, own, paid))]);
  if (unfetched && (seen.pledges || seen.result)) found.add("no_record");
  const flaws = [...found].filter((code) => !INNOCENT.includes(code));
  if (!found.size && !records[0]?.winner) return null;
  /** @type {(string | null)[]} */
  const seeds = flaws.length ? [] : (records[0]?.pledges.map((/** @type {Frame} */ entry) => entry.seed) ?? []);
  const withOwnSeed = own.some(({ seed }) => seeds.includes(seed));
  return {
    round: seen.round,
    flaws,
    reasons: [...found].filter((code) => INNOCENT.includes(code)),
    checked: records.length > 0,
    withOwnSeed,
    missing: seeds.filter((seed) => !seed).length,
    slighted: found.has("own_seed") && own.some(({ prompt }) => prompt),
  };
}

export class Examiner {
  #key;
  #seeds;
  #report;

  /** @param {string} slug @param {Seeds} seeds @param {(verdict: Verdict) => void} report */
  constructor(slug, seeds, report) {
    this.#key = `unfetched:${slug}`;
    this.#seeds = seeds;
    this.#report = report;
    for (const evidence of this.#unfetched()) this.examine(evidence, true);
  }

  /** @param {Evidence} evidence @param {boolean} fetching whether to check the published record too */
  async examine(evidence, fetching, failures = 0) {
    const { seen, proof } = evidence;
    /** @type {Frame[]} */
    const records = proof ? [recordFrom(seen, proof)] : [];
    const published = fetching ? await fetchRecord(seen.round) : undefined;
    // Testimony from an earlier visit may belong to another database that once ran at this address.
    if (published && (proof || published.shoe === seen.shoe)) records.push(published);
    const verdict = verdictOn(evidence, this.#seeds.of(seen), records, published === null);
    if (verdict) this.#report(verdict);
    const again = published === null && failures < RETRY_SECONDS.length;
    const others = this.#unfetched().filter((kept) => kept.seen.round !== seen.round);
    if (fetching) remember(this.#key, again ? [...others, evidence].slice(-MOST_UNFETCHED) : others);
    if (again)
      setTimeout(
        () => this.examine(evidence, true, failures + 1),
        RETRY_SECONDS[failures] * 1000 * (0.5 + Math.random()),
      );
  }

  /** @returns {Evidence[]} */
  #unfetched() {
    return recall(this.#key, []);
  }
}
