/** Some evenings hand by hand, beside where all of them ended. @import {Summary} from "./evenings.js" @import {Question} from "./question.js" */

import { h, svg } from "../lib/dom.js";
import { numberText } from "../lib/formats.js";
import { _, pgettext } from "../lib/i18n.js";
import { aboutChips } from "./numbers.js";

const BARS = 32;
const OFF_THE_SCALE = 0.002; // of the evenings, at either end. They count in the outermost bars

/** @typedef {{step: number, first: number, last: number}} Scale in bars, of which number 0 ends at the bankroll */

/** One for all the systems, so that they can be compared by eye. @param {Summary[]} summaries @param {Question} question @returns {Scale} */
export function scaleOf(summaries, { bankroll, unit }) {
  const shown = summaries.flatMap(({ ends, paths }) => {
    const spare = Math.floor(ends.length * OFF_THE_SCALE);
    return [
      ends[spare],
      ends[ends.length - 1 - spare],
      ...paths.flatMap((path) => [Math.min(...path), Math.max(...path)]),
    ];
  });
  const [low, high] = [Math.min(...shown), Math.max(...shown)];
  const step = unit * Math.max(Math.ceil((high - low) / BARS / unit), 1);
  return { step, first: Math.ceil((low - bankroll) / step), last: Math.max(Math.ceil((high - bankroll) / step), 1) };
}

/** @param {Summary} summary @param {Question} question @param {Scale} scale */
export function chart({ ends, paths }, { bankroll, unit, hands }, { step, first, last }) {
  const bars = last - first + 1;
  /** From the top, in hundredths of the height. @param {number} amount */
  const y = (amount) => Number(((100 * (last - (amount - bankroll) / step)) / bars).toFixed(2));
  /** @param {number} end */
  const fate = (end) => (end < unit ? "broke" : end > bankroll ? "ahead" : "behind");
  /** @param {number} width @param {Element[]} shapes */
  const drawing = (width, shapes) =>
    svg("svg", { viewBox: `0 0 ${width} 100`, preserveAspectRatio: "none" }, ...shapes);

  const counts = Array(bars).fill(0);
  for (const end of ends) {
    const bar = end < unit ? first : Math.ceil((end - bankroll) / step);
    counts[last - Math.min(Math.max(bar, first), last)]++;
  }
  const most = Math.max(...counts);
  const columns = counts.map((count, at) =>
    svg("rect", {
      class: at < last ? "ahead" : at === bars - 1 && ends[0] < unit ? "broke" : "behind",
      y: (100 * at) / bars,
      height: 85 / bars,
      width: count && Math.max((100 * count) / most, 1),
    }),
  );
  const lines = paths.map((path) =>
    svg("polyline", {
      class: fate(path[path.length - 1]),
      points: path.map((amount, hand) => `${hand},${y(amount)}`).join(" "),
    }),
  );
  const farEnough = (/** @type {number} */ amount) => Math.abs(y(amount) - y(bankroll)) > 6;
  const ticks = [
    bankroll,
    ...[bankroll + last * step, Math.max(bankroll + (first - 1) * step, 0)].filter(farEnough),
  ].map((amount) => {
    const label = h("span", {}, aboutChips(amount));
    label.style.top = `${y(amount)}%`;
    return label;
  });
  const label = _(
    "The chips of the first {drawn} evenings, hand by hand, and where all {all} ended. The figures follow.",
    {
      drawn: paths.length,
      all: numberText(ends.length),
    },
  );
  return h(
    "div",
    { class: "evenings panel", role: "img", "aria-label": label },
    h("div", { class: "ticks" }, ...ticks),
    drawing(hands, [svg("path", { class: "start", d: `M0 ${y(bankroll)}H${hands}` }), ...lines]),
    drawing(100, columns),
    h(
      "p",
      { class: "across" },
      h("span", {}, pgettext("where a chart begins", "Start")),
      h("span", {}, _("Hand {number}", { number: numberText(hands) })),
    ),
    h("p", {}, _("Where they ended")),
  );
}
