/** The commands on their way: each is kept until it is answered, and stakes keep their order. @import {Frame} from "./types.js" */

import { randomHex } from "../lib/random.js";
import { changesStakes } from "./forecast.js";

export const OVERDUE_MS = 1200;

/** @param {Frame} command */
const keepsItsTurn = (command) => changesStakes(command) || command.type === "ready";

export class Commands {
  /** @type {Map<string, Frame>} */
  pending = new Map();
  /** The pending commands that have waited too long for their answer. @type {Set<string>} */
  overdue = new Set();
  /** Pending commands that wait to be written: those refused for their rate, and stakes that must not overtake them. @type {Set<string>} */
  #heldBack = new Set();
  #write;
  #deliver;

  /** @param {(command: Frame) => void} write @param {(frame: Frame) => void} deliver */
  constructor(write, deliver) {
    this.#write = write;
    this.#deliver = deliver;
  }

  /** @param {Frame} command @returns {string} its id */
  send(command) {
    // Short, since a bet's id is stored for good. It need only differ from this player's others.
    const sent = { id: randomHex(8), ...command };
    this.#post(sent);
    setTimeout(() => this.#checkAnswered(sent.id), OVERDUE_MS);
    this.#deliver({ type: "sent", command: sent });
    return sent.id;
  }

  /** @param {Frame} command */
  resend(command) {
    this.#post(command);
    this.overdue.add(command.id);
    this.#deliver({ type: "connection" });
  }

  /** Adds the command to its ack or refusal. @param {Frame} frame @returns {boolean} false if it will be sent again */
  settle(frame) {
    frame.command = this.pending.get(frame.id);
    if (frame.code === "rate_limited" && frame.command?.type !== "chat") {
      this.#heldBack.add(frame.id);
      setTimeout(() => this.#writeHeldBack(), 300 + 300 * Math.random());
      return false;
    }
    if (frame.type === "ack" && frame.command && changesStakes(frame.command)) this.#giveUpOvertaken(frame.command);
    this.pending.delete(frame.id);
    frame.overdue = this.overdue.delete(frame.id);
    return true;
  }

  /** The next socket is sent all that is pending, in order. */
  stopHoldingBack() {
    this.#heldBack.clear();
  }

  /** @param {Frame} command */
  #post(command) {
    this.pending.set(command.id, command);
    if (this.#heldBack.size && keepsItsTurn(command)) this.#heldBack.add(command.id);
    else this.#write(command);
  }

  /** Not while a stake is on its way, since its answer may show that it overtook them. */
  #writeHeldBack() {
    const commands = [...this.pending.values()];
    const held = commands.filter(({ id }) => this.#heldBack.has(id));
    if (held.length && commands.some((command) => keepsItsTurn(command) && !held.includes(command))) {
      setTimeout(() => this.#writeHeldBack(), 100);
      return;
    }
    this.#heldBack.clear();
    for (const command of held) this.#write(command);
  }

  /** Bets can pass each other, but an Undo or a Clear that comes out of turn takes back the wrong chips. @param {Frame} accepted */
  #giveUpOvertaken(accepted) {
    for (const command of this.pending.values()) {
      if (command === accepted) return;
      const clashes = changesStakes(command) && !(command.type === "bet" && accepted.type === "bet");
      if (!clashes || !this.#heldBack.delete(command.id)) continue;
      this.pending.delete(command.id);
      this.overdue.delete(command.id);
      this.#deliver({ type: "refused", id: command.id, code: "rate_limited", command });
    }
  }

  /** @param {string} id */
  #checkAnswered(id) {
    if (!this.pending.has(id)) return;
    this.overdue.add(id);
    this.#deliver({ type: "connection" });
  }
}
