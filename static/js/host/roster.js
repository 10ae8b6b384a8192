/** The table's members, fetched while the panel is open. Nobody ever changes places in it. @import {Frame} from "../client/types.js" */

import { fetchJson } from "../lib/fetch-json.js";

/** A busy room changes all the time, and its list is long. */
const BETWEEN_LOADS_MS = 1000;

/** @param {number} ms @returns {Promise<null>} */
const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms, null));

export class Roster {
  /** Someone who is removed keeps their row, marked `gone`, until the panel is opened again. @type {Map<number, Frame>} */
  #rows = new Map();
  #loading = false;
  #stale = false;
  /** From when the panel opens, or a load fails, until one succeeds. */
  outOfDate = false;

  /** @param {string} slug @param {() => boolean} isWanted @param {() => void} onChange */
  constructor(slug, isWanted, onChange) {
    this.slug = slug;
    this.isWanted = isWanted;
    this.onChange = onChange;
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
    Object.assign(this.find(player) ?? {}, { nickname });
  }

  /** Nothing was fetched while the panel was closed. */
  reopen() {
    this.outOfDate = true;
    for (const { player, gone } of this.rows) if (gone) this.#rows.delete(player);
    this.onChange();
    this.load();
  }

  async load() {
    this.#stale = true;
    if (this.#loading) return;
    this.#loading = true;
    while (this.#stale && this.isWanted()) {
      this.#stale = false;
      const answer = await fetchJson(`/api/tables/${this.slug}/members/`);
      this.outOfDate = !answer;
      if (answer) {
        for (const row of this.rows) row.gone = true;
        for (const row of answer.members) this.#rows.set(row.player, row);
      } else this.#stale = true;
      this.onChange();
      await after(BETWEEN_LOADS_MS);
    }
    this.#loading = false;
  }
}
