/** The admin panel's cards of tables: kept live, or plainly not. */

import { sendInPlace } from "../admin/in-place.js";
import { $, $$, fill, h, watcher } from "../lib/dom.js";
import { keepFresh } from "../lib/refresh.js";

const REASONS = {
  checking: "Checking…",
  unreachable: "The server does not answer in time.",
  failing: "The server reports an error.",
  "signed-out": "You are logged out.",
};
const [badge, changed] = [$("#freshness"), watcher()];
let liveAt = new Date();

/** @param {import("../lib/refresh.js").Freshness} freshness */
function report(freshness) {
  const isLive = freshness === "live";
  if (isLive) liveAt = new Date();
  else for (const health of $$(".health")) Object.assign(health, { className: "health", textContent: "unknown" });
  if (!changed(freshness)) return;
  document.body.toggleAttribute("data-stale", !isLive);
  badge.className = isLive || freshness === "checking" ? freshness : "stale";
  if (isLive) fill(badge, "Live");
  else if (freshness === "checking") fill(badge, REASONS.checking);
  else {
    const wayIn = freshness === "signed-out" && h("a", { class: "button", href: location.pathname }, "Log in");
    fill(badge, `Not live since ${liveAt.toLocaleTimeString()}. ${REASONS[freshness]}`, wayIn);
  }
}

sendInPlace(keepFresh(2000, undefined, report));
