/**
 * What this player's stakes will be once the commands on their way are answered.
 *
 * It starts from the stakes as they stood before the first of them was sent. A snapshot or a repeated ack may already
 * include commands that are still unanswered, so building on the latest stakes would count those twice.
 * @import {Frame, Stakes, State} from "./types.js"
 */

import { expected, foresee, isLive, sameStakes } from "./store.js";

const CHANGES_STAKES = ["bet", "undo", "clear"];

/** @param {Frame} command */
export const changesStakes = ({ type }) => CHANGES_STAKES.includes(type);

export class Forecast {
  /** @type {number | undefined} */
  #round;
  /** The acknowledged stakes, then what each Undo would leave, as far back as this page knows. @type {Stakes[]} */
  #history = [{}];
  /** Sent since everything was last answered, less those refused. @type {Frame[]} */
  #commands = [];
  #pending;

  /** @param {Map<string, Frame>} pending */
  constructor(pending) {
    this.#pending = pending;
  }

  /** @param {State} state @param {Frame} frame */
  follow({ round, you }, frame) {
    const stakes = you?.stakes ?? {};
    if (round?.id !== this.#round) [this.#round, this.#history, this.#commands] = [round?.id, [stakes], []];
    if (frame.type === "sent" && changesStakes(frame.command)) this.#commands.push(frame.command);
    if (frame.type === "refused") this.#commands = this.#commands.filter(({ id }) => id !== frame.id);
    if (this.#commands.some(({ id }) => this.#pending.has(id))) return;
    const foreseen = this.#commands.reduce(foresee, this.#history);
    this.#history = foreseen.length && sameStakes(foreseen[0], stakes) ? foreseen : [stakes];
    this.#commands = [];
  }

  /**
   * `unconfirmed` are the spots that an unanswered command changes. `certain` is false while an Undo is taking back a
   * bet that this page did not see placed, and while a command of an earlier page may or may not be in the stakes.
   * @param {State} state
   */
  of(state) {
    const inherited = [...this.#pending.values()].filter(
      (command) => changesStakes(command) && command.round === this.#round && !this.#commands.includes(command),
    );
    const forecast = this.#ofOwnCommands(state);
    if (!inherited.length) return forecast;
    const spots = inherited.flatMap((command) => Object.keys(command.stakes ?? forecast.stakes));
    return { ...forecast, unconfirmed: [...forecast.unconfirmed, ...spots], certain: false };
  }

  /** @param {State} state */
  #ofOwnCommands(state) {
    if (!this.#commands.length || !isLive(state)) return { ...expected(state, []), unconfirmed: [], certain: true };
    /** @type {Set<string>} */
    const unconfirmed = new Set();
    let history = this.#history;
    let certain = true;
    for (const command of this.#commands) {
      const [before = {}] = history;
      history = foresee(history, command);
      certain &&= history.length > 0;
      if (!this.#pending.has(command.id)) continue;
      const [after = {}] = history;
      for (const spot in { ...before, ...after }) if (before[spot] !== after[spot]) unconfirmed.add(spot);
    }
    const foreseen = certain ? expected(state, this.#commands, this.#history) : expected(state, []);
    return { ...foreseen, unconfirmed: [...unconfirmed], certain };
  }
}
