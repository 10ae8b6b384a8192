/** The lobby's socket, open only while the page is in sight. @import {ServerFrame} from "../generated/frames.js" */

import { LANGUAGE } from "../lib/formats.js";

/** The server says something every six seconds or so. */
const SILENCE_MS = 9000;
const LONGEST_PATIENCE_MS = 30_000;
const LONGEST_RETRY_MS = 5000;
const NO_ROOM_CODES = [4009, 4102];

/** @param {(frame: ServerFrame) => void} onFrame @param {() => void} onStale what was sent can no longer be trusted */
export function openFeed(onFrame, onStale) {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const url = `${scheme}://${location.host}/ws/lobby/?language=${LANGUAGE}`;
  /** @type {WebSocket | null} */
  let socket = null;
  let [timer, failures] = [0, 0];

  /** @param {number} ms @param {() => void} action */
  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function hangUp() {
    clearTimeout(timer);
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = null;
    onStale();
  }

  function retry(code = 0) {
    hangUp();
    const longest = NO_ROOM_CODES.includes(code)
      ? LONGEST_PATIENCE_MS
      : Math.min(LONGEST_RETRY_MS, 600 * 2 ** failures);
    failures++;
    after(longest * (0.25 + 0.75 * Math.random()), connect);
  }

  function connect() {
    if (socket || document.hidden) return;
    socket = new WebSocket(url);
    socket.onclose = ({ code }) => retry(code);
    socket.onmessage = ({ data }) => {
      failures = 0;
      after(SILENCE_MS, retry);
      onFrame(JSON.parse(data));
    };
    after(Math.min(LONGEST_PATIENCE_MS, SILENCE_MS * (1 + failures / 2)), retry); // it may be queueing at a busy server
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : connect()));
  addEventListener("pagehide", hangUp);
  addEventListener("offline", () => retry());
  for (const type of ["pageshow", "online"]) addEventListener(type, connect);
  if (document.hidden) onStale();
  connect();
}
