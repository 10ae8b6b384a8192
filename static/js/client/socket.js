/** The connection: reconnects with jitter, notices gaps, and resends each command until it is answered. @import {Frame} from "./types.js" */

import { now, setClock } from "./clock.js";
import { Commands, OVERDUE_MS } from "./commands.js";
import { watchHandshake } from "./handshake.js";
import { isStep } from "./store.js";

const LOOK_EVERY_MS = 250;
const UNANSWERED_PING_MS = 3000;
const MISSED_HEARTBEAT_MS = 6000;
const SILENCE_MS = 9000;
const QUEUE_MS = 27_000;
const LONGEST_RETRY_MS = 2500;
const HANDSHAKE_MS = 1500;
const CROWDED_HANDSHAKE_MS = 8000;
const SIGNED_OUT = 4001;
/** @type {Record<number, string>} */
const STATUS_BY_CLOSE_CODE = {
  [SIGNED_OUT]: "signed_out",
  4004: "shut_out",
  4009: "too_many_tabs",
  4101: "waiting",
  4102: "full",
};
const FINAL = ["signed_out", "shut_out", "too_many_tabs"];

export class TableSocket {
  status = "connecting";
  /** @type {WebSocket | null} */
  #socket = null;
  /** Whether this socket has had a frame, and so is through the server's queue. */
  #greeted = false;
  /** Whether this socket has had a snapshot, which says whose it is. Until then no command is written. */
  #identified = false;
  /** Whom the last snapshot was for. @type {number | undefined} */
  #player;
  /** The last step seen, or null while a snapshot is awaited. @type {number | null} */
  #seq = null;
  #failures = 0;
  #handshakePatience = HANDSHAKE_MS;
  #heardAt = 0;
  /** When the first ping since the last frame was sent. @type {number | null} */
  #pingedAt = null;
  #pings = 0;
  #retry = 0;
  #url;
  #deliver;
  #commands;

  /** @param {string} slug @param {(frame: Frame) => void} deliver */
  constructor(slug, deliver) {
    this.#url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws/t/${slug}/`;
    this.#deliver = deliver;
    this.#commands = new Commands((command) => {
      if (this.#identified) this.write(command);
    }, deliver);
    this.pending = this.#commands.pending;
    this.overdue = this.#commands.overdue;
  }

  start() {
    this.#connect();
    setInterval(() => this.#checkSilence(), LOOK_EVERY_MS);
    addEventListener("offline", () => this.#dropped(0));
    addEventListener("online", () => (this.#socket?.readyState === WebSocket.OPEN ? this.ping() : this.#connect()));
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return;
      if (!this.#socket) return this.#connect();
      this.#sync();
      this.ping(); // a phone that slept holds a socket that only looks open
    });
  }

  /** A socket is whoever its browser was when it dialled. */
  reconnect() {
    this.status = "connecting";
    this.#connect();
  }

  /** @param {Frame} command @returns {string} its id */
  send(command) {
    return this.#commands.send(command);
  }

  /** For a command of an earlier page, which may or may not have arrived. @param {Frame} command */
  resend(command) {
    this.#commands.resend(command);
  }

  /** For frames that get no answer. @param {Frame} frame */
  write(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /** @returns {number} the `n` of its pong */
  ping() {
    this.#pings++;
    if (this.#greeted) {
      this.#pingedAt ??= performance.now();
      this.write({ type: "ping", n: this.#pings });
    }
    return this.#pings;
  }

  #connect() {
    if (FINAL.includes(this.status)) return;
    clearTimeout(this.#retry);
    this.#hangUp();
    this.#seq = null;
    const socket = new WebSocket(this.#url);
    const dialledAt = performance.now();
    [this.#socket, this.#heardAt] = [socket, dialledAt];
    socket.onclose = ({ code }) => {
      // A server that sent us away, or refuses at once, is restarting: everyone will be at its door together.
      const refused = !this.#greeted && navigator.onLine && performance.now() - dialledAt < HANDSHAKE_MS;
      this.#handshakePatience = code >= 4000 || refused ? CROWDED_HANDSHAKE_MS : HANDSHAKE_MS;
      this.#dropped(code);
    };
    socket.onmessage = ({ data }) => {
      [this.#heardAt, this.#pingedAt] = [performance.now(), null];
      this.#greeted = true;
      const frame = JSON.parse(data);
      if (frame.type !== "snapshot" || this.#identify(frame.you?.player)) this.#receive(frame);
    };
    watchHandshake(socket, this.#handshakePatience, () => {
      this.#handshakePatience *= 2; // it may only have been slow
      this.#connect();
    });
  }

  /** Another tab may have changed the browser's cookie since the last socket. @param {number | undefined} player @returns {boolean} false if it is someone else's */
  #identify(player) {
    if (!this.#identified && this.#player !== undefined && player !== this.#player) {
      this.#dropped(SIGNED_OUT);
      return false;
    }
    if (!this.#identified) for (const command of this.pending.values()) this.write(command);
    [this.#identified, this.#player] = [true, player];
    return true;
  }

  #hangUp() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#commands.stopHoldingBack();
    [this.#socket, this.#greeted, this.#identified, this.#pingedAt] = [null, false, false, null];
  }

  /** @param {number} code */
  #dropped(code) {
    if (!this.#socket) return;
    this.#hangUp();
    this.status = STATUS_BY_CLOSE_CODE[code] ?? "reconnecting";
    const longest = Math.min(LONGEST_RETRY_MS, 600 * 1.6 ** this.#failures++) * (this.status === "full" ? 6 : 1);
    this.#retry = setTimeout(() => this.#connect(), longest * (0.25 + 0.75 * Math.random()));
    this.#deliver({ type: "connection" });
  }

  /** A pong needs no database, so it tells a slow table from a dead link. */
  #checkSilence() {
    const silence = performance.now() - this.#heardAt;
    if (silence > (this.#greeted ? SILENCE_MS : QUEUE_MS)) this.#dropped(0);
    else if (this.#pingedAt !== null) {
      if (performance.now() - this.#pingedAt > UNANSWERED_PING_MS) this.#dropped(0);
    } else if (silence > (this.overdue.size ? OVERDUE_MS : MISSED_HEARTBEAT_MS)) this.ping();
  }

  #sync() {
    this.write({ type: "sync" });
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if ("now" in frame) {
      const heldUp = now() - frame.now > OVERDUE_MS; // and so would set the countdown back
      setClock(frame.now);
      if (heldUp) this.ping();
    }
    if (frame.type === "snapshot") {
      [this.#seq, this.#failures, this.#handshakePatience, this.status] = [frame.seq, 0, HANDSHAKE_MS, "open"];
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
      if (!this.#commands.settle(frame)) return;
    }
    this.#deliver(frame);
  }
}
