/**
 * This browser's own seeds: pledged with the first bet, and revealed only once the pledge is in the locked list.
 * @import {App} from "../app.js"
 * @import {OwnSeed, Testimony} from "./testimony.js"
 */

import { recall, remember } from "../memory.js";
import { randomHex } from "../random.js";
import { pledgeOf } from "./scheme.js";

const KEPT_SEEDS = 40;

/** Shared by this browser's tabs, and kept through a reload. @returns {OwnSeed[]} */
const stored = () => recall("seeds", []);

export class Seeds {
  /** Two tabs that store at the same moment can overwrite each other, so each also holds its own. @type {OwnSeed | null} */
  #mine = null;
  #revealed = "";
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {Testimony} seen */
  of({ round, commitment }) {
    const all = stored();
    if (this.#mine && !all.some(({ pledge }) => pledge === this.#mine?.pledge)) all.push(this.#mine);
    return all.filter((own) => own.round === round && own.commitment === commitment);
  }

  /** The seed whose pledge was locked in. @param {Testimony} seen */
  listedIn(seen) {
    return this.of(seen).find(({ pledge }) => seen.pledges?.includes(pledge));
  }

  /** @param {Testimony} seen */
  pledge(seen) {
    const { round, commitment } = seen;
    if (this.#mine?.round === round) return;
    const seed = randomHex(32);
    this.#mine = this.of(seen)[0] ?? {
      round,
      commitment,
      seed,
      pledge: pledgeOf(commitment, seed),
      accepted: false,
      revealed: false,
    };
    this.#keep(this.#mine);
    this.#send("pledge", this.#mine, { pledge: this.#mine.pledge });
  }

  /** @param {string} pledge */
  accepted(pledge) {
    if (this.#mine?.pledge === pledge) this.#keep(Object.assign(this.#mine, { accepted: true }));
  }

  /** @param {Testimony} seen */
  reveal(seen) {
    const own = this.#revealed === seen.commitment ? null : this.listedIn(seen);
    if (!own) return;
    this.#revealed = seen.commitment;
    this.#keep({ ...own, revealed: true });
    this.#send("reveal", own, { seed: own.seed });
  }

  /** @param {OwnSeed} own */
  #keep(own) {
    remember("seeds", [...stored().filter(({ pledge }) => pledge !== own.pledge), own].slice(-KEPT_SEEDS));
  }

  /** Every tab uses the same id, so the server counts it once. @param {string} type @param {OwnSeed} own @param {object} fields */
  #send(type, own, fields) {
    this.#app.send(type, { id: `${type}-${own.pledge.slice(0, 24)}`, round: own.round, ...fields });
  }
}
