/** The connection: reconnects with jitter, notices gaps, and resends each command until it is answered. @import {Frame} from "./types.js" */

import { now, setClock } from "./clock.js";
import { changesStakes } from "./link/forecast.js";
import { watchHandshake } from "./link/handshake.js";
import { randomHex } from "./random.js";
import { isStep } from "./store.js";

const LOOK_EVERY_MS = 250;
const OVERDUE_MS = 1200;
const UNANSWERED_PING_MS = 3000;
const MISSED_HEARTBEAT_MS = 6000;
const SILENCE_MS = 9000;
const QUEUE_MS = 27_000;
const LONGEST_RETRY_MS = 2500;
const HANDSHAKE_MS = 1500;
const CROWDED_HANDSHAKE_MS = 8000;
/** @type {Record<number, string>} */
const STATUS_BY_CLOSE_CODE = {
  4001: "signed_out",
  4004: "shut_out",
  4009: "too_many_tabs",
  4101: "waiting",
  4102: "full",
};
const FINAL = ["signed_out", "shut_out", "too_many_tabs"];

/** @param {Frame} command */
const keepsItsTurn = (command) => changesStakes(command) || command.type === "ready";

export class TableSocket {
  status = "connecting";
  /** @type {Map<string, Frame>} */
  pending = new Map();
  /** The pending commands that have waited too long for their answer. @type {Set<string>} */
  overdue = new Set();
  /** @type {WebSocket | null} */
  #socket = null;
  /** Whether this socket has had a frame, and so is through the server's queue. */
  #greeted = false;
  /** The last step seen, or null while a snapshot is awaited. @type {number | null} */
  #seq = null;
  #failures = 0;
  #handshakePatience = HANDSHAKE_MS;
  #heardAt = 0;
  /** When the first ping since the last frame was sent. @type {number | null} */
  #pingedAt = null;
  #pings = 0;
  #retry = 0;
  /** Pending commands that wait to be written: those refused for their rate, and stakes that must not overtake them. @type {Set<string>} */
  #heldBack = new Set();
  #url;
  #deliver;

  /** @param {string} slug @param {(frame: Frame) => void} deliver */
  constructor(slug, deliver) {
    this.#url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws/t/${slug}/`;
    this.#deliver = deliver;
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
    const sent = { id: randomHex(12), ...command };
    this.#post(sent);
    setTimeout(() => this.#checkAnswered(sent.id), OVERDUE_MS);
    this.#deliver({ type: "sent", command: sent });
    return sent.id;
  }

  /** For a command of an earlier page, which may or may not have arrived. @param {Frame} command */
  resend(command) {
    this.#post(command);
    this.overdue.add(command.id);
    this.#deliver({ type: "connection" });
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

  /** @param {Frame} command */
  #post(command) {
    this.pending.set(command.id, command);
    if (this.#heldBack.size && keepsItsTurn(command)) this.#heldBack.add(command.id);
    else if (this.#greeted) this.write(command);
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
    for (const command of held) this.write(command);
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
      if (!this.#greeted) for (const command of this.pending.values()) this.write(command);
      this.#greeted = true;
      this.#receive(JSON.parse(data));
    };
    watchHandshake(socket, this.#handshakePatience, () => {
      this.#handshakePatience *= 2; // it may only have been slow
      this.#connect();
    });
  }

  #hangUp() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#heldBack.clear(); // the next socket is sent all that is pending, in order
    [this.#socket, this.#greeted, this.#pingedAt] = [null, false, null];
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

  /** @param {string} id */
  #checkAnswered(id) {
    if (!this.pending.has(id)) return;
    this.overdue.add(id);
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
      frame.command = this.pending.get(frame.id);
      if (frame.code === "rate_limited" && frame.command?.type !== "chat") {
        this.#heldBack.add(frame.id);
        setTimeout(() => this.#writeHeldBack(), 300 + 300 * Math.random());
        return;
      }
      if (frame.type === "ack" && frame.command && changesStakes(frame.command)) this.#giveUpOvertaken(frame.command);
      this.pending.delete(frame.id);
      frame.overdue = this.overdue.delete(frame.id);
    }
    this.#deliver(frame);
  }
}
