/**
 * Tells a handshake that the network lost from one that is waiting at a busy server.
 *
 * Starting again would send the second kind to the back of the queue, and a browser dials only one socket to a host at
 * a time. So a slow handshake is given up only when a small request that started later has been answered.
 */

const PROBE_EVERY_MS = 1000;
const PROBE_LIFE_MS = 2500;

/** Without cookies it gets a connection of its own, not one of the page's, which may have died too. */
async function serverAnswers() {
  const request = new AbortController();
  setTimeout(() => request.abort(), PROBE_LIFE_MS);
  const answer = fetch(import.meta.url, {
    method: "HEAD",
    cache: "no-store",
    credentials: "omit",
    signal: request.signal,
  });
  return answer.then(
    ({ ok }) => ok,
    () => false,
  );
}

/** @param {WebSocket} socket @param {number} patience ms before the first probe @param {() => void} onOvertaken */
export function watchHandshake(socket, patience, onOvertaken) {
  const isDialling = () => socket.readyState === WebSocket.CONNECTING;
  setTimeout(async function probe() {
    if (!isDialling()) return;
    setTimeout(probe, PROBE_EVERY_MS);
    if ((await serverAnswers()) && isDialling()) onOvertaken();
  }, patience);
}
