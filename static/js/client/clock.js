/** The server's time. The device's own clock is never read, so it may be wrong by any amount. */

let offset = 0;

/** @param {number} serverNow */
export function setClock(serverNow) {
  offset = serverNow - performance.now();
}

export const now = () => performance.now() + offset;
