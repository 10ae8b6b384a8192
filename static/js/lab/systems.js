/** The betting systems. Each is told whether its last bet won, and answers with the units of the next. */

import { _ } from "../lib/i18n.js";

/** @typedef {{name: string, about: string, first: number, start: () => (won: boolean) => number}} System */

/** A system that only climbs up and down a ladder. @param {(rung: number) => number} units @param {(rung: number, won: boolean) => number} move */
const ladder = (units, move) => ({
  first: units(0),
  start() {
    let rung = 0;
    return (/** @type {boolean} */ won) => {
      rung = Math.max(move(rung, won), 0);
      return units(rung);
    };
  },
});

/** Climbs while it wins, and starts again after the top or a loss. @param {number[]} units */
const whileWinning = (units) =>
  ladder(
    (rung) => units[rung],
    (rung, won) => (won ? (rung + 1) % units.length : 0),
  );

const FIBONACCI = [1, 1];
/** @param {number} rung @returns {number} */
function fibonacci(rung) {
  FIBONACCI[rung] ??= fibonacci(rung - 1) + fibonacci(rung - 2);
  return FIBONACCI[rung];
}

const LIST = [1, 2, 3];
/** @param {number[]} list */
const ends = (list) => list[0] + (list.length > 1 ? list[list.length - 1] : 0);

function labouchere() {
  let list = [...LIST];
  return (/** @type {boolean} */ won) => {
    if (won) list = list.length > 2 ? list.slice(1, -1) : [...LIST];
    else list.push(ends(list));
    return ends(list);
  };
}

/** @type {Record<string, System>} */
export const SYSTEMS = {
  flat: { name: _("Flat betting"), about: _("The same stake on every hand."), ...whileWinning([1]) },
  martingale: {
    name: _("Martingale"),
    about: _("Double after each loss. Start again after a win."),
    ...ladder(
      (rung) => 2 ** rung,
      (rung, won) => (won ? 0 : rung + 1),
    ),
  },
  paroli: {
    name: _("Paroli"),
    about: _("Double after each win. Start again after three wins, or a loss."),
    ...whileWinning([1, 2, 4]),
  },
  "1-3-2-6": {
    name: "1-3-2-6",
    about: _("Stake 1, 3, 2 and then 6 units while you win. Start again after a loss."),
    ...whileWinning([1, 3, 2, 6]),
  },
  fibonacci: {
    name: _("Fibonacci"),
    about: _("Along 1, 1, 2, 3, 5, 8 units: one on after a loss, two back after a win."),
    ...ladder(fibonacci, (rung, won) => (won ? rung - 2 : rung + 1)),
  },
  dalembert: {
    name: _("D'Alembert"),
    about: _("One unit more after a loss, and one less after a win."),
    ...ladder(
      (rung) => rung + 1,
      (rung, won) => (won ? rung - 1 : rung + 1),
    ),
  },
  labouchere: {
    name: _("Labouchère"),
    about: _("Stake both ends of the list 1, 2, 3. Strike them after a win, and add the stake after a loss."),
    first: ends(LIST),
    start: labouchere,
  },
};
