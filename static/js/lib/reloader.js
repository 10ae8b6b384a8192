/** Keeps a fetched list fresh: one request at a time, a pause between them, and again after a failure. */

import { fetchJson } from "./fetch-json.js";

/**
 * @param {string} url @param {number} pauseMs @param {() => boolean} isWanted @param {(answer: any) => void} onAnswer given null for a failure
 * @returns {() => Promise<void>} to call whenever the list may have changed
 */
export function reloader(url, pauseMs, isWanted, onAnswer) {
  let [loading, stale] = [false, false];
  return async () => {
    stale = true;
    if (loading) return;
    loading = true;
    while (stale && isWanted()) {
      stale = false;
      const answer = await fetchJson(url);
      stale ||= !answer;
      onAnswer(answer);
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
    loading = false;
  };
}
