/** Joins the socket, the store and the views. @import {Frame, State, View} from "./types.js" */

import { TableSocket } from "./socket.js";
import { expected, reduce } from "./store.js";

export class App {
  /** @type {State | null} */
  state = null;
  /** @type {View[]} */
  views = [];
  /** Called for every frame, even before the first snapshot. @type {((status: string) => void)[]} */
  statusViews = [];

  /** @param {string} slug */
  constructor(slug) {
    this.slug = slug;
    this.socket = new TableSocket(slug, (frame) => this.dispatch(frame));
  }

  /** @param {Frame} frame */
  dispatch(frame) {
    this.state = reduce(this.state, frame);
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
  }

  /** @param {string} type @param {Frame} [fields] */
  send(type, fields = {}) {
    return this.socket.send({ type, ...fields });
  }

  /** @param {string} type @param {Frame} [fields] */
  sendInRound(type, fields = {}) {
    return this.send(type, { round: this.state?.round?.id, ...fields });
  }

  get expected() {
    return expected(/** @type {State} */ (this.state), this.socket.pending.values());
  }

  get isOpen() {
    return this.socket.status === "open";
  }
}
