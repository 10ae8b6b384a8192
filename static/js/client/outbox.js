/** Unanswered commands, kept so that a reload cannot lose them in silence. @import {Frame} from "./types.js" */

import { recall, remember } from "../lib/memory.js";

/** @typedef {{player: number, command: Frame}} Kept */

const MOST_KEPT = 100;
const KEPT_WITH_THEIR_SEED = ["pledge", "reveal"];

export class Outbox {
  #key;
  /** What earlier pages left. @type {Kept[]} */
  #left;

  /** @param {string} slug */
  constructor(slug) {
    this.#key = `unanswered:${slug}`;
    this.#left = this.#stored();
  }

  /** @param {number} player @param {Frame} command */
  keep(player, command) {
    if (KEPT_WITH_THEIR_SEED.includes(command.type)) return;
    remember(this.#key, [...this.#stored(), { player, command }].slice(-MOST_KEPT));
  }

  /** @param {string} id */
  forget(id) {
    const stored = this.#stored();
    const rest = stored.filter(({ command }) => command.id !== id);
    if (rest.length < stored.length) remember(this.#key, rest);
  }

  /** Once only: this player's commands that an earlier page never had answered. @param {number} player */
  takeLeftBy(player) {
    const left = this.#left.splice(0).filter((kept) => kept.player === player);
    const still = left.length ? this.#stored().map(({ command }) => command.id) : []; // another tab may have had the answer
    return left.map(({ command }) => command).filter(({ id }) => still.includes(id));
  }

  /** @returns {Kept[]} */
  #stored() {
    return recall(this.#key, []);
  }
}
