/** The connection: reconnects with jitter, notices gaps, and resends each command until it is answered. @import {Frame} from "./types.js" */

import { setClock } from "./clock.js";
import { randomHex } from "./random.js";
import { isStep } from "./store.js";

const SILENCE_MS = 9000;
const LONGEST_RETRY_MS = 3000;
/** @type {Record<number, string>} */
const STATUS_BY_CLOSE_CODE = {
  4001: "signed_out",
  4004: "shut_out",
  4009: "too_many_tabs",
  4101: "waiting",
  4102: "full",
};
const FINAL = ["signed_out", "shut_out", "too_many_tabs"];

export class TableSocket {
  status = "connecting";
  /** @type {Map<string, Frame>} */
  pending = new Map();
  /** @type {WebSocket | null} */
  #socket = null;
  /** The last step seen, or null while a snapshot is awaited. @type {number | null} */
  #seq = null;
  #failures = 0;
  #heardAt = 0;
  #retry = 0;
  #url;
  #deliver;

  /** @param {string} slug @param {(frame: Frame) => void} deliver */
  constructor(slug, deliver) {
    this.#url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws/t/${slug}/`;
    this.#deliver = deliver;
  }

  start() {
    this.#connect();
    setInterval(() => this.#checkSilence(), 1000);
    addEventListener("offline", () => this.#dropped(0));
    addEventListener("online", () => this.#socket || this.#connect());
    // A phone that slept holds a socket that only looks open.
    document.addEventListener(
      "visibilitychange",
      () => document.hidden || (this.#socket ? this.#sync() : this.#connect()),
    );
  }

  /** @param {Frame} command @returns {string} its id */
  send(command) {
    const sent = { id: randomHex(12), ...command };
    this.pending.set(sent.id, sent);
    if (this.status === "open" || this.status === "waiting") this.write(sent);
    this.#deliver({ type: "sent", command: sent });
    return sent.id;
  }

  /** For frames that get no answer. @param {Frame} frame */
  write(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  #connect() {
    if (FINAL.includes(this.status)) return;
    clearTimeout(this.#retry);
    this.#seq = null;
    this.#heardAt = performance.now();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    let greeted = false;
    socket.onclose = ({ code }) => this.#dropped(code);
    socket.onmessage = ({ data }) => {
      this.#heardAt = performance.now();
      const frame = JSON.parse(data);
      if (!greeted) for (const command of this.pending.values()) this.write(command);
      greeted = true;
      this.#receive(frame);
    };
  }

  /** @param {number} code */
  #dropped(code) {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    this.status = STATUS_BY_CLOSE_CODE[code] ?? "reconnecting";
    const longest = Math.min(LONGEST_RETRY_MS, 600 * 1.6 ** this.#failures++) * (this.status === "full" ? 5 : 1);
    this.#retry = setTimeout(() => this.#connect(), longest * (0.25 + 0.75 * Math.random()));
    this.#deliver({ type: "connection" });
  }

  #checkSilence() {
    const patience = this.status === "open" ? SILENCE_MS : 3 * SILENCE_MS; // a crowded door takes a while
    if (performance.now() - this.#heardAt > patience) this.#dropped(0);
  }

  #sync() {
    this.write({ type: "sync" });
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if ("now" in frame) setClock(frame.now);
    if (frame.type === "snapshot") {
      [this.#seq, this.#failures, this.status] = [frame.seq, 0, "open"];
    } else if (frame.type === "heartbeat") {
      this.status = frame.waiting ? "waiting" : "open";
      if (frame.seq !== this.#seq) this.#sync();
    } else if (isStep(frame)) {
      if (this.#seq === null || frame.seq <= this.#seq) return;
      if (frame.seq > this.#seq + 1) {
        this.#seq = null;
        this.#sync();
        return;
      }
      this.#seq = frame.seq;
    } else if (frame.type === "ack" || frame.type === "refused") {
      frame.command = this.pending.get(frame.id);
      if (frame.code === "rate_limited" && frame.command?.type !== "chat") {
        setTimeout(() => this.pending.has(frame.id) && this.write(frame.command), 300 + 300 * Math.random());
        return;
      }
      this.pending.delete(frame.id);
    }
    this.#deliver(frame);
  }
}
