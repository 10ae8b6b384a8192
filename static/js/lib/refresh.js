/** Keeps the parts of a page that are marked `data-live` fresh, by fetching the page again, and says when they are not. */

import { $$ } from "./dom.js";
import { morphChildren } from "./morph.js";

/** @typedef {"live" | "checking" | "unreachable" | "failing" | "signed-out"} Freshness */

/** Figures are not live once their successors are this late. */
const LATE_MS = 3000;
const GIVE_UP_MS = 10_000;
/** A press whose release was never reported must not hold the page for ever. */
const LONGEST_PRESS_MS = 2000;

/** Null if it cannot be reached in time. @param {string} url @param {RequestInit} [options] */
export async function fetchPage(url, options) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), GIVE_UP_MS);
  try {
    const response = await fetch(url, { cache: "no-store", signal: limit.signal, ...options });
    return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** Safari has no scroll anchoring of its own. @param {() => void} change */
function holdingStill(change) {
  const inView = $$("main [data-key], main form").filter((each) => {
    const { top, height } = each.getBoundingClientRect();
    return height && top >= 0 && top < innerHeight;
  });
  const anchors = [...inView.filter((each) => each.contains(document.activeElement)), ...inView];
  const tops = anchors.map((each) => each.getBoundingClientRect().top);
  change();
  const at = anchors.findIndex((each) => each.isConnected);
  const moved = at < 0 ? 0 : anchors[at].getBoundingClientRect().top - tops[at];
  if (scrollY && Math.abs(moved) >= 1) scrollBy(0, moved);
}

/**
 * Returns a function that refreshes at once.
 * @param {number} everyMs @param {() => void} [afterwards] @param {(freshness: Freshness) => void} [report]
 */
export function keepFresh(everyMs, afterwards, report) {
  let [next, late, asked, pressedAt] = [0, 0, 0, -Infinity];
  addEventListener("pointerdown", () => (pressedAt = performance.now()));
  for (const release of ["pointerup", "pointercancel"]) addEventListener(release, () => (pressedAt = -Infinity));

  function markLive() {
    clearTimeout(late);
    late = setTimeout(() => report?.("unreachable"), everyMs + LATE_MS);
    report?.("live");
  }

  /** @param {Freshness} why */
  function markStale(why) {
    clearTimeout(late);
    report?.(why);
  }

  /** @param {Document} page @param {number} tookMs */
  function show(page, tookMs) {
    const parts = $$("[data-live]").map((part) => ({
      part,
      fresh: page.querySelector(`[data-live="${part.dataset.live}"]`),
    }));
    if (!parts.some(({ fresh }) => fresh)) return markStale("signed-out");
    holdingStill(() => {
      for (const { part, fresh } of parts) if (fresh) morphChildren(part, fresh);
    });
    if (tookMs > LATE_MS) markStale("unreachable");
    else markLive();
    afterwards?.();
  }

  async function refresh() {
    const turn = ++asked;
    clearTimeout(next);
    if (document.hidden) return;
    const askedAt = performance.now();
    const answer = await fetchPage(location.href, { headers: { "X-Refresh": "1" } });
    const tookMs = performance.now() - askedAt;
    // A button must not change its meaning between the press and the click.
    while (performance.now() - pressedAt < LONGEST_PRESS_MS) await new Promise((done) => setTimeout(done, 150));
    if (turn !== asked) return;
    next = setTimeout(refresh, everyMs);
    if (answer?.response.ok) show(answer.page, tookMs);
    else markStale(!answer ? "unreachable" : answer.response.status === 403 ? "signed-out" : "failing");
  }

  // Marked on leaving too, so that the old figures are never painted as live on the way back.
  function lookAgain() {
    markStale("checking");
    refresh();
  }
  document.addEventListener("visibilitychange", lookAgain);
  addEventListener("pageshow", ({ persisted }) => persisted && lookAgain());
  addEventListener("online", refresh);

  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (document.hidden || arrival?.type === "back_forward") lookAgain();
  else {
    markLive();
    next = setTimeout(refresh, everyMs);
  }
  return refresh;
}
