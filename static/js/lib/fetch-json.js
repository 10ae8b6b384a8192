/** Asks the server for JSON, and never throws. */

const PATIENCE_MS = 10_000;

/** Null when the server cannot be reached, says no, or takes too long. @param {string} url @returns {Promise<any>} */
export function fetchJson(url) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE_MS);
  return fetch(url, { signal: request.signal })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null)
    .finally(() => clearTimeout(timer));
}
