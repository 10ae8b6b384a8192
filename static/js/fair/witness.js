/**
 * Notes what this browser sees of each round, and has the round examined when it ends.
 * @import {App} from "../client/app.js"
 * @import {Frame, Round, State, You} from "../client/types.js"
 * @import {Testimony} from "./testimony.js"
 * @typedef {import("./verdicts.js").Verdict} Verdict
 */

import { changesStakes } from "../client/forecast.js";
import { sum } from "../client/store.js";
import { recall, remember } from "../lib/memory.js";
import { notePosition } from "./automatic.js";
import { Examiner } from "./examiner.js";
import { same } from "./proof.js";
import { without } from "./scheme.js";
import { Seeds } from "./seeds.js";
import { differences, recordFrom } from "./testimony.js";

const ROOM_THAT_FETCHES = 50;

export class Witness {
  /** What the next round of this shoe must be. @type {{shoe: string, number: number, remaining: number[]} | null} */
  #next = null;
  /** @type {Frame | null} */
  #proof = null;
  /** @type {Testimony | null} */
  #seen;
  #examined = 0;
  #app;
  #seeds;
  #examiner;

  /** @param {App} app @param {(verdict: Verdict) => void} report */
  constructor(app, report) {
    this.#app = app;
    this.#seeds = new Seeds(app);
    this.#examiner = new Examiner(app.slug, this.#seeds, report);
    this.#seen = recall(`testimony:${app.slug}`, null); // left by a reload, or by another tab
  }

  /** @param {State} state @param {Frame} frame */
  observe(state, frame) {
    const { round, you, circle } = state;
    this.#seeds.hear(frame);
    if (this.#seen && this.#seen.round !== round?.id) this.#examine(state);
    if (!round || round.id === this.#examined) return;
    if (!this.#seen) this.#open(state, round, frame.type === "betting");
    const seen = this.#note(state, round);
    if (frame.type === "result") this.#proof = frame.proof ?? null;
    const seated = you && circle?.seats.some((seat) => seat?.player === you.player && !seat.leaving);
    if (round.phase === "betting" && !seen.pledges && !you?.automatic && (seated || sum(this.#app.expected.stakes)))
      this.#seeds.pledge(seen);
    if (round.phase === "locked") this.#seeds.reveal(seen, frame.type === "locked" ? frame.at : undefined);
    const awaitsPayout = frame.type !== "snapshot" && sum(seen.stakes ?? {}) > 0 && you?.last?.round !== round.id;
    if (round.phase === "cancelled" || (round.phase === "result" && !awaitsPayout)) this.#examine(state);
  }

  /** @param {State} state @param {Round} round @param {boolean} unbroken whether no step was missed before it */
  #open({ shoe_info }, { id, commitment, shoe, number, remaining, terms }, unbroken) {
    let due = { shoe, number, remaining };
    if (number === 1) due.remaining = without(Array(52).fill(terms.decks), [shoe_info?.burn_card ?? ""]);
    else if (this.#next && (unbroken || (this.#next.shoe === shoe && this.#next.number === number))) due = this.#next;
    const flaws = same(due, { shoe, number, remaining }) ? [] : ["remaining"];
    const unknown = { pledges: null, cards: [], stakes: null, player: null, result: null };
    this.#seen = { round: id, commitment, shoe, number, remaining, terms, flaws, ...unknown };
    this.#next = null;
    this.#store();
  }

  /** Only ever adds: nothing that the server says later can take back what was seen. @param {State} state @param {Round} round */
  #note(state, round) {
    const { you, peek } = state;
    const seen = /** @type {Testimony} */ (this.#seen);
    const before = JSON.stringify(seen);
    seen.pledges ??= round.pledges;
    seen.result ??= round.result;
    const peeked = peek?.cards.map((card, at) => ({ hand: peek.hand, index: peek.index + at, card })) ?? [];
    for (const { hand, index, card } of [...round.cards, ...peeked]) {
      if (!seen.cards.some((known) => same(known, { hand, index, card }))) seen.cards.push({ hand, index, card });
    }
    if (you && ["locked", "dealing"].includes(round.phase)) this.#noteStakes(seen, you);
    seen.position = notePosition(seen.position, state);
    if (round.phase === "cancelled" && seen.pledges) seen.flaws.push("cancelled_late");
    if (JSON.stringify(seen) !== before) this.#store();
    return seen;
  }

  /**
   * Those who pledged are told their final stakes before the lock. For others, word of a command from another device
   * may follow it, and one command adds chips or takes them back, never both.
   * @param {Testimony} seen @param {You} you
   */
  #noteStakes(seen, { stakes, player }) {
    if (!seen.stakes) {
      const unanswered = [...this.#app.socket.pending.values()].filter(changesStakes);
      Object.assign(seen, { stakes, player, unanswered });
    } else if (!seen.cards.length && !this.#seeds.listedIn(seen)) {
      const { raised, lowered } = differences(seen.stakes, stakes);
      if (!raised.length || !lowered.length) seen.stakes = stakes;
    }
  }

  #store() {
    remember(`testimony:${this.#app.slug}`, this.#seen);
  }

  /** @param {State} state */
  #examine({ you, present, round }) {
    const [seen, proof] = [/** @type {Testimony} */ (this.#seen), this.#proof];
    [this.#seen, this.#proof, this.#examined] = [null, null, seen.round];
    this.#store();
    if (proof || (round?.id === seen.round && round.phase === "cancelled")) {
      const remaining = without(seen.remaining, proof ? recordFrom(seen, proof).cards : []);
      this.#next = { shoe: seen.shoe, number: seen.number + 1, remaining };
    }
    const smallRoom = present.players + present.spectators <= ROOM_THAT_FETCHES;
    const involved = this.#seeds.of(seen).some(({ accepted }) => accepted) || (!proof && sum(seen.stakes ?? {}) > 0);
    const last = you?.last ?? null;
    const unknowable = !you || (seen.player ?? you.player) !== you.player || (last?.round ?? 0) > seen.round;
    const paid = unknowable ? undefined : last?.round === seen.round ? last : null;
    this.#examiner.examine({ seen, proof, paid }, smallRoom || involved);
  }
}
