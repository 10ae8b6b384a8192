/** The table's members, fetched while the panel is open. Nobody ever changes places in it. @import {Frame} from "../client/types.js" */

import { reloader } from "../lib/reloader.js";

/** A busy room changes all the time, and its list is long. */
const BETWEEN_LOADS_MS = 1000;

export class Roster {
  /** Someone who is removed keeps their row, marked `gone`, until the panel is opened again. @type {Map<number, Frame>} */
  #rows = new Map();
  /** From when the panel opens, or a load fails, until one succeeds. */
  outOfDate = false;

  /** @param {string} slug @param {() => boolean} isWanted @param {() => void} onChange */
  constructor(slug, isWanted, onChange) {
    this.onChange = onChange;
    this.load = reloader(`/api/tables/${slug}/members/`, BETWEEN_LOADS_MS, isWanted, (answer) => {
      this.outOfDate = !answer;
      for (const row of answer ? this.rows : []) row.gone = true;
      for (const row of answer?.members ?? []) this.#rows.set(row.player, row);
      onChange();
    });
  }

  get rows() {
    return [...this.#rows.values()];
  }

  get members() {
    return this.rows.filter((row) => !row.gone);
  }

  /** @param {number | undefined} player */
  find(player) {
    return this.#rows.get(player ?? 0);
  }

  /** @param {Frame} person */
  rename({ player, nickname }) {
    if (nickname !== "—") Object.assign(this.find(player) ?? {}, { nickname }); // a host must still see whom they removed
  }

  /** Nothing was fetched while the panel was closed. */
  reopen() {
    this.outOfDate = true;
    for (const { player, gone } of this.rows) if (gone) this.#rows.delete(player);
    this.onChange();
    this.load();
  }
}
