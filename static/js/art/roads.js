/** Draws the roads that the server has worked out. @import {Frame} from "../client/types.js" */

import { LETTERS } from "../game/words.js";
import { fill, svg } from "../lib/dom.js";

const [CELL, ROWS, LEAST_COLUMNS] = [10, 6, 64];

/** @param {string} colour @param {number} [r] */
const ring = (colour, r = 3.5) => svg("circle", { r, class: `ring ${colour}` });
/** @param {string} colour @param {number} r @param {number} [shift] */
const dot = (colour, r, shift = 0) => svg("circle", { r, cx: shift, cy: shift, class: `dot ${colour}` });
/** @param {string} colour */
const slash = (colour) => svg("path", { d: "M-3.4 3.4 3.4-3.4", class: `ring ${colour}` });
/** @param {number} ties */
const tieMarks = (ties) => [ties > 0 && slash("tie"), ties > 1 && svg("text", { y: 2.2, class: "ties" }, ties)];
/** @param {boolean} red */
const side = (red) => (red ? "banker" : "player");

/** @type {Record<string, (...mark: any[]) => (SVGElement | false)[]>} */
const MARKS = {
  beads: (winner, playerPair, bankerPair) => [
    dot(winner, 4.5),
    svg("text", { y: 2.1 }, LETTERS[winner]),
    bankerPair && dot("banker pair", 1.5, -3.2),
    playerPair && dot("player pair", 1.5, 3.2),
  ],
  big: (winner, ties) => [winner && ring(winner), ...tieMarks(ties)],
  big_eye: (red) => [ring(side(red))],
  small: (red) => [dot(side(red), 4)],
  cockroach: (red) => [slash(side(red))],
};

/** @param {HTMLElement} box its `data-road` names the road @param {Frame} roads */
export function drawRoad(box, roads) {
  const name = box.dataset.road ?? "big";
  /** @type {any[][]} */
  const marks = name === "big" && roads.opening_ties ? [[0, 0, false, roads.opening_ties]] : roads[name];
  const columns = Math.max(LEAST_COLUMNS, ...marks.map(([column]) => column + 2));
  const lines = Array.from(
    { length: columns },
    (_, at) => `M${at * CELL} 0v${ROWS * CELL}M0 ${Math.min(at, ROWS) * CELL}h${at < ROWS ? columns * CELL : 0}`,
  );
  const drawn = marks.map(([column, row, ...mark]) =>
    svg(
      "g",
      { class: "mark", transform: `translate(${(column + 0.5) * CELL} ${(row + 0.5) * CELL})` },
      ...MARKS[name](...mark),
    ),
  );
  fill(
    box,
    svg(
      "svg",
      { viewBox: `0 0 ${columns * CELL} ${ROWS * CELL}`, "aria-hidden": "true" },
      svg("path", { d: lines.join(""), class: "grid" }),
      ...drawn,
    ),
  );
  box.dataset.column = String(marks.at(-1)?.[0] ?? 0);
  followRoad(box);
}

/** Scrolls so that the newest mark, and the next column, are in sight. @param {HTMLElement} box */
export function followRoad(box) {
  const cell = box.clientHeight / ROWS;
  box.scrollLeft = Math.ceil(Number(box.dataset.column) + 2 - box.clientWidth / cell) * cell;
}

/** The three derived marks that a win would add. @param {(boolean | null)[]} colours */
export function askedMarks(colours) {
  const marks = ["big_eye", "small", "cockroach"].map((name, index) =>
    svg(
      "g",
      { transform: `translate(${(index + 0.5) * CELL} 5)` },
      ...(colours[index] === null ? [] : MARKS[name](colours[index])),
    ),
  );
  return svg("svg", { viewBox: `0 0 ${3 * CELL} ${CELL}`, class: "asked", "aria-hidden": "true" }, ...marks);
}
