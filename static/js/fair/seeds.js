/**
 * This browser's own seeds: pledged with the first bet, and revealed only once the pledge is in the locked list.
 * @import {App} from "../client/app.js"
 * @import {Frame} from "../client/types.js"
 * @import {OwnSeed, Testimony} from "./testimony.js"
 */

import { recall, remember } from "../lib/memory.js";
import { randomHex } from "../lib/random.js";
import { pledgeOf } from "./scheme.js";

const KEPT_SEEDS = 40;
const QUICK_ROUND_TRIP_MS = 500;
const WELL_IN_TIME_MS = 1000; // the server waits 1.5 s for seeds

/** Shared by this browser's tabs, and kept through a reload. @returns {OwnSeed[]} */
const stored = () => recall("seeds", []);

export class Seeds {
  /** Two tabs that store at the same moment can overwrite each other, so each also holds its own. @type {OwnSeed | null} */
  #mine = null;
  #revealed = "";
  /** The ping that followed the reveal down the same link. @type {{n: number, sentAt: number, lockedAt: number, pledge: string} | null} */
  #escort = null;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {Testimony} seen */
  of({ round, commitment }) {
    return this.#all().filter((own) => own.round === round && own.commitment === commitment);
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
    this.#amend(pledge, { accepted: true });
  }

  /** Notes what the server admits to having had, and how quick the link was. @param {Frame} frame */
  hear({ type, command, n, now }) {
    if (type === "ack" && command?.type === "pledge") this.accepted(command.pledge);
    if (type === "ack" && command?.type === "reveal")
      this.#amend(this.#all().find(({ seed }) => seed === command.seed)?.pledge, { received: true });
    if (type !== "pong" || !this.#escort || n !== this.#escort.n) return;
    const { sentAt, lockedAt, pledge } = this.#escort;
    // A link can be quick again just after a stall, so the server's own times must also show that the lock came promptly.
    if (performance.now() - sentAt < QUICK_ROUND_TRIP_MS && now - lockedAt < WELL_IN_TIME_MS)
      this.#amend(pledge, { prompt: true });
  }

  /** @param {Testimony} seen @param {number} [lockedAt] if the lock is being announced now */
  reveal(seen, lockedAt) {
    const own = this.#revealed === seen.commitment ? null : this.listedIn(seen);
    if (!own) return;
    this.#revealed = seen.commitment;
    this.#amend(own.pledge, { revealed: true });
    this.#send("reveal", own, { seed: own.seed });
    if (lockedAt)
      this.#escort = { n: this.#app.socket.ping(), sentAt: performance.now(), lockedAt, pledge: own.pledge };
  }

  #all() {
    const [all, mine] = [stored(), this.#mine];
    return mine && !all.some(({ pledge }) => pledge === mine.pledge) ? [...all, mine] : all;
  }

  /** @param {string | undefined} pledge @param {Partial<OwnSeed>} news */
  #amend(pledge, news) {
    const own = this.#all().find((known) => known.pledge === pledge);
    if (this.#mine && this.#mine.pledge === pledge) Object.assign(this.#mine, news);
    if (own) this.#keep({ ...own, ...news });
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
