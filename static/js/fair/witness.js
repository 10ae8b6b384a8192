/**
 * Pledges and reveals this browser's seed, notes what it sees, and has each round examined when it ends.
 * @import {App} from "../app.js"
 * @import {Frame, Round, State} from "../types.js"
 * @import {OwnSeed, Testimony} from "./testimony.js"
 * @typedef {{round: number, flaws: string[], withOwnSeed: boolean, missing: number}} Verdict
 */

import { fetchJson } from "../dom.js";
import { recall, remember } from "../memory.js";
import { randomHex } from "../random.js";
import { sum } from "../store.js";
import { same } from "./proof.js";
import { pledgeOf, without } from "./scheme.js";
import { crossExamine, recordFrom } from "./testimony.js";

const KEPT_SEEDS = 40;
const ROOM_THAT_FETCHES = 50;

export class Witness {
  /** Commands already sent from this page. @type {Set<string>} */
  #sent = new Set();
  /** What the next round's shoe must hold. @type {{shoe: string, number: number, remaining: number[]} | null} */
  #next = null;
  /** @type {Frame | null} */
  #proof = null;
  /** @type {Testimony | null} */
  #seen;
  #examined = 0;
  #app;
  #report;

  /** @param {App} app @param {(verdict: Verdict) => void} report */
  constructor(app, report) {
    this.#app = app;
    this.#report = report;
    this.#seen = recall(`testimony:${app.slug}`, null); // left by a reload, or by another tab
  }

  /** @param {State} state @param {Frame} frame */
  observe(state, frame) {
    const { round, you } = state;
    if (frame.type === "ack" && frame.command?.type === "pledge") this.#mark(frame.command.pledge, { accepted: true });
    if (this.#seen && this.#seen.round !== round?.id) this.#examine(state);
    if (!round || round.id === this.#examined) return;
    if (!this.#seen) this.#open(state, round);
    const seen = this.#note(state, round);
    if (frame.type === "result") this.#proof = frame.proof ?? null;
    if (round.phase === "betting" && !seen.pledges) this.#pledge(state, seen);
    if (round.phase === "locked") this.#reveal(seen);
    const awaitsPayout = frame.type === "result" && sum(you?.stakes ?? {}) > 0;
    if (round.phase === "cancelled" || (round.phase === "result" && !awaitsPayout)) this.#examine(state);
  }

  /** @param {State} state @param {Round} round */
  #open({ shoe_info }, { id, commitment, shoe, number, remaining, terms }) {
    const follows = this.#next?.shoe === shoe && this.#next.number === number ? this.#next.remaining : remaining;
    const due = number === 1 ? without(Array(52).fill(terms.decks), [shoe_info?.burn_card]) : follows;
    const flaws = same(due, remaining) ? [] : ["remaining"];
    this.#seen = { round: id, commitment, shoe, number, remaining, terms, pledges: null, cards: [], stakes: null, result: null, flaws };
    this.#sent.clear();
    this.#store();
  }

  /** Only ever adds: a later snapshot cannot take back what was seen. @param {State} state @param {Round} round */
  #note({ you, peek }, round) {
    const seen = /** @type {Testimony} */ (this.#seen);
    const before = JSON.stringify(seen);
    seen.pledges ??= round.pledges;
    seen.result ??= round.result;
    const peeked = (peek?.cards ?? []).map((/** @type {string} */ card, /** @type {number} */ offset) => ({ hand: peek?.hand, index: peek?.index + offset, card }));
    for (const { hand, index, card } of [...round.cards, ...peeked]) {
      if (!seen.cards.some((known) => same(known, { hand, index, card }))) seen.cards.push({ hand, index, card });
    }
    if (you && ["locked", "dealing"].includes(round.phase)) seen.stakes = you.stakes;
    if (JSON.stringify(seen) !== before) this.#store();
    return seen;
  }

  #store() {
    remember(`testimony:${this.#app.slug}`, this.#seen);
  }

  /** Shared by this browser's tabs. @returns {(OwnSeed & {round: number, commitment: string})[]} */
  #allSeeds() {
    return recall("seeds", []);
  }

  /** @param {Testimony} seen */
  #ownSeeds(seen) {
    return this.#allSeeds().filter(({ round, commitment }) => round === seen.round && commitment === seen.commitment);
  }

  /** @param {string} pledge @param {Partial<OwnSeed>} change */
  #mark(pledge, change) {
    remember("seeds", this.#allSeeds().map((own) => (own.pledge === pledge ? { ...own, ...change } : own)));
  }

  /** Every tab uses the same id for it, so the server counts it once. @param {string} type @param {OwnSeed} own @param {Frame} fields */
  #sendOnce(type, own, fields) {
    this.#sent.add(type);
    this.#app.sendInRound(type, { id: `${type}-${own.pledge.slice(0, 24)}`, ...fields });
  }

  /** @param {State} state @param {Testimony} seen */
  #pledge({ you, circle }, seen) {
    if (!you || this.#sent.has("pledge")) return;
    const seated = circle?.seats.some((/** @type {Frame | null} */ seat) => seat?.player === you.player && !seat.leaving);
    if (!seated && !sum(this.#app.expected.stakes)) return;
    let [own] = this.#ownSeeds(seen);
    if (!own) {
      const [seed, { round, commitment }] = [randomHex(32), seen];
      own = { round, commitment, seed, pledge: pledgeOf(commitment, seed), accepted: false, revealed: false };
      remember("seeds", [...this.#allSeeds(), own].slice(-KEPT_SEEDS));
    }
    this.#sendOnce("pledge", own, { pledge: own.pledge });
  }

  /** @param {Testimony} seen */
  #reveal(seen) {
    const own = this.#sent.has("reveal") ? null : this.#ownSeeds(seen).find(({ pledge }) => seen.pledges?.includes(pledge));
    if (!own) return;
    this.#mark(own.pledge, { revealed: true });
    this.#sendOnce("reveal", own, { seed: own.seed });
  }

  /** @param {State} state */
  async #examine({ you, present }) {
    const [seen, proof] = [/** @type {Testimony} */ (this.#seen), this.#proof];
    [this.#seen, this.#proof, this.#examined] = [null, null, seen.round];
    this.#store();
    const own = this.#ownSeeds(seen);
    const last = you?.last ?? null;
    const paid = !you || (last && last.round > seen.round) ? undefined : last?.round === seen.round ? last : null;
    /** @type {Frame[]} */
    const records = proof ? [recordFrom(seen, proof)] : [];
    if (proof) this.#next = { shoe: seen.shoe, number: seen.number + 1, remaining: without(seen.remaining, records[0].cards) };
    const smallRoom = present.players + present.spectators <= ROOM_THAT_FETCHES;
    if (smallRoom || own.some(({ accepted }) => accepted) || (!proof && sum(seen.stakes ?? {}))) {
      const published = await fetchJson(`/api/rounds/${seen.round}/`);
      // Testimony from an earlier visit may belong to another database that once ran at this address.
      if (published && (proof || published.shoe === seen.shoe)) records.push(published);
    }
    const flaws = [...new Set(records.flatMap((record) => crossExamine(seen, record, own, paid)))];
    if (!records.length && own.some(({ revealed }) => revealed)) flaws.push("no_record");
    if (!flaws.length && !records[0]?.winner) return;
    /** @type {(string | null)[]} */
    const seeds = flaws.length ? [] : records[0].pledges.map((/** @type {Frame} */ entry) => entry.seed);
    const withOwnSeed = own.some(({ seed }) => seeds.includes(seed));
    this.#report({ round: seen.round, flaws, withOwnSeed, missing: seeds.filter((seed) => !seed).length });
  }
}
