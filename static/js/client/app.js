/** Joins the socket, the store and the views. @import {Frame, State, View} from "./types.js" */

import { Forecast } from "./forecast.js";
import { Outbox } from "./outbox.js";
import { Renames } from "./renames.js";
import { TableSocket } from "./socket.js";
import { myTurn, reduce } from "./store.js";

export class App {
  /** @type {State | null} */
  state = null;
  /** @type {View[]} */
  views = [];
  /** Called for every frame, even before the first snapshot. @type {((status: string) => void)[]} */
  statusViews = [];
  #forecast;
  #outbox;
  #renames = new Renames();

  /** @param {string} slug */
  constructor(slug) {
    this.slug = slug;
    this.socket = new TableSocket(slug, (frame) => this.dispatch(frame));
    this.#forecast = new Forecast(this.socket.pending);
    this.#outbox = new Outbox(slug);
  }

  /** @param {Frame} received */
  dispatch(received) {
    const [state, frame] = this.#renames.apply(this.state, received);
    this.state = reduce(state, frame);
    if (this.state) this.#forecast.follow(this.state, frame);
    for (const view of this.statusViews) view(this.socket.status);
    for (const view of this.state ? this.views : []) {
      try {
        view(/** @type {State} */ (this.state), frame);
      } catch (error) {
        // Reported as uncaught, but later: one broken panel must not stop the cards.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
    if (this.state?.you) this.#keepTrack(this.state.you.player, frame);
  }

  /** @param {number} player @param {Frame} frame */
  #keepTrack(player, frame) {
    if (frame.type === "sent") this.#outbox.keep(player, frame.command);
    if (frame.type === "ack" || frame.type === "refused") this.#outbox.forget(frame.id);
    for (const command of frame.type === "snapshot" ? this.#outbox.takeLeftBy(player) : []) {
      // The server refuses a command whose round is over. Any other could be days old, so it is only reported.
      if ("round" in command) this.socket.resend(command);
      else {
        this.#outbox.forget(command.id);
        this.dispatch({ type: "unanswered", command });
      }
    }
  }

  /** @param {string} type @param {Frame} [fields] */
  send(type, fields = {}) {
    return this.socket.send({ type, ...fields });
  }

  /** An answer names its turn, so that arriving late it cannot answer the next. @param {string} type @param {Frame} [fields] */
  sendInRound(type, fields = {}) {
    const turn = this.state && myTurn(this.state);
    const round = this.state?.round?.id;
    if (!turn?.options.includes(type)) return this.send(type, { round, ...fields });
    return this.answerOnItsWay?.id ?? this.send(type, { round, turn: turn.number, ...fields });
  }

  /** Whether a command of this type is unanswered. @param {string} type */
  awaits(type) {
    return [...this.socket.pending.values()].some((command) => command.type === type);
  }

  /** The unanswered command that answers the turn in progress. */
  get answerOnItsWay() {
    const round = this.state?.round;
    return [...this.socket.pending.values()].find(
      (command) => round?.turn && command.round === round.id && "turn" in command && command.turn === round.turn.number,
    );
  }

  get expected() {
    return this.#forecast.of(/** @type {State} */ (this.state));
  }

  get isOpen() {
    return this.socket.status === "open";
  }
}
