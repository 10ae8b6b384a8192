/** The printed layout: rows of spots that follow the table's curve. @import {Point, Zone} from "./shapes.js" */

import { pathThrough, sample } from "./shapes.js";

/**
 * @typedef {{along: number, up: number}} Place a share of the way across a spot, and a height from its bottom
 *
 * @typedef {object} Row
 * @property {number} centre
 * @property {number} reach half its width, along the bottom
 * @property {number} top
 * @property {number} height
 * @property {number} radius of its curve
 * @property {(width: number) => Place[]} [places] for a spot so wide; a row with none is slim
 * @property {boolean} [tucked]
 */

export const PAIRS = ["player_pair", "banker_pair"];
export const BANK_AND_COVERS = { cover: 1.4, bank: 1 };
const GAP = 4;
const MIDDLE = { along: 0.5, up: 18 };

/** @param {Row} row @param {Record<string, number>} shares of the width, by spot @returns {Zone[]} */
export function printRow({ centre, reach, top, height, radius, places, tucked = false }, shares) {
  const spots = Object.entries(shares);
  const whole = spots.reduce((all, [, share]) => all + share, 0);
  /** @param {number} across from the centre @param {number} up from the bottom @returns {Point} */
  const curved = (across, up) => {
    const x = across * (1 - (0.8 * up) / radius);
    return { x: centre + x, y: top + height - up - x ** 2 / (2 * radius) };
  };
  let edge = -reach;
  return spots.map(([spot, share]) => {
    const [left, width] = [edge + GAP / 2, (2 * reach * share) / whole - GAP];
    edge += width + GAP;
    /** @param {number} up */
    const side = (up) => sample(10, (along) => curved(left + along * width, up));
    const rim = [...side(height), ...side(0).reverse()];
    const [xs, ys] = [rim.map(({ x }) => x), rim.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    /** @param {Point} point */
    const inside = (point) => ({ x: point.x - x, y: point.y - y });
    const head = curved(left + width / 2, height);
    const stands = !places ? [MIDDLE, MIDDLE] : spot === "bank" ? [MIDDLE] : places(width);
    return {
      spot,
      box: { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y },
      outline: `${pathThrough(rim.map(inside))}z`,
      title: { ...inside(head), turn: ((centre - head.x) / radius) * (180 / Math.PI), width: rim[10].x - rim[0].x },
      places: stands.map(({ along, up }) => inside(curved(left + along * width, up))),
      slim: !places,
      tucked,
    };
  });
}

/**
 * Side bets in even rows, the nearest row first, with each pair at its own hand's end of it.
 * @param {string[]} spots @param {number} mostInRow
 */
export function inRows(spots, mostInRow) {
  const count = Math.ceil(spots.length / mostInRow);
  const [left, right] = PAIRS.map((pair) => spots.filter((spot) => spot === pair));
  const rest = spots.filter((spot) => !PAIRS.includes(spot));
  return Array.from({ length: count }, (_, row) => {
    const size = Math.floor((spots.length + count - 1 - row) / count);
    return row ? rest.splice(0, size) : [...left, ...rest.splice(0, size - left.length - right.length), ...right];
  });
}

/** Slim rows, piled up from `row`. @param {Row} row @param {string[][]} rows @param {number} widest that a spot may be */
export const printSlimRows = (row, rows, widest) =>
  rows.flatMap((spots, index) =>
    printRow(
      { ...row, top: row.top - index * (row.height + GAP), reach: Math.min(row.reach, (spots.length * widest) / 2) },
      Object.fromEntries(spots.map((spot) => [spot, 1])),
    ),
  );
