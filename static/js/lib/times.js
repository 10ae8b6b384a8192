/** Times in the reader's own zone. */

import { LANGUAGE } from "./formats.js";

const [MINUTE_MS, HOUR_MS, DAY_MS] = [60_000, 3_600_000, 86_400_000];

/** The browser's own kind of the page's language knows whether 21:25 is 9:25 PM. */
function timeLocale() {
  return navigator.language.startsWith(LANGUAGE) ? navigator.language : LANGUAGE;
}

/** @param {number} at */
export const timeOfDay = (at) => new Date(at).toLocaleTimeString(timeLocale(), { timeStyle: "short" });

/** "Thursday 20:00" within the coming week, and otherwise with its date. @param {number} at @param {number} now */
export function gameTime(at, now) {
  const isThisWeek = at - now < 6 * DAY_MS && at - now > -DAY_MS;
  // Asked for both at once, Korean puts the weekday in brackets.
  if (isThisWeek) return `${new Date(at).toLocaleDateString(timeLocale(), { weekday: "long" })} ${timeOfDay(at)}`;
  const year = Math.abs(at - now) > 300 * DAY_MS ? "numeric" : undefined;
  return new Date(at).toLocaleString(timeLocale(), {
    weekday: "long",
    day: "numeric",
    month: "long",
    year,
    hour: "numeric",
    minute: "2-digit",
  });
}

/** Days are the calendar's, so that Thursday is "in 2 days" all through Tuesday. @param {number} at @param {number} now */
function fromNow(at, now) {
  const [words, ms] = [new Intl.RelativeTimeFormat(timeLocale(), { numeric: "auto" }), at - now];
  if (ms < MINUTE_MS / 2) return words.format(0, "second");
  if (ms < 1.5 * HOUR_MS) return words.format(Math.round(ms / MINUTE_MS), "minute");
  if (ms < 12 * HOUR_MS) return words.format(Math.round(ms / HOUR_MS), "hour");
  const midnight = (/** @type {number} */ moment) => new Date(moment).setHours(0, 0, 0, 0);
  return words.format(Math.round((midnight(at) - midnight(now)) / DAY_MS), "day");
}

/** @type {Record<string, (at: number, now: number) => string>} */
const STYLES = {
  game: gameTime,
  "from-now": fromNow,
  day: (at) => new Date(at).toLocaleDateString(timeLocale(), { dateStyle: "medium" }),
  plain: (at) => new Date(at).toLocaleString(LANGUAGE, { dateStyle: "medium", timeStyle: "short" }),
};

export function showTimes() {
  const now = Number(document.querySelector("[data-now]")?.getAttribute("data-now")) || Date.now(); // the server's, if it says
  for (const time of document.querySelectorAll("time"))
    time.textContent = STYLES[time.dataset.style ?? "plain"](Date.parse(time.dateTime), now);
}
