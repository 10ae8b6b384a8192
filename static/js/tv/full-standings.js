/** The whole standings. A frame has only the first rows, so the rest are fetched. @import {Placing, StandingsFrame} from "../generated/frames.js" @import {Frame} from "../client/types.js" */

import { shownRows } from "../game/teams.js";
import { watcher } from "../lib/dom.js";
import { fetchJson } from "../lib/fetch-json.js";
import { movesLowerRows } from "../standings/lower-rows.js";

const BETWEEN_FETCHES_MS = 700;

export class FullStandings {
  /** @type {Placing[]} */
  #fetched = [];
  #changed = watcher();
  #isStale = false;
  #isBusy = false;
  #url;
  #redraw;

  /** @param {string} slug @param {() => void} redraw */
  constructor(slug, redraw) {
    this.#url = `/api/tables/${slug}/standings/`;
    this.#redraw = redraw;
  }

  /** Everyone who plays, best first. @param {StandingsFrame | undefined} standings @param {Frame} [frame] */
  rowsOf(standings, frame = {}) {
    const { rows = [], members = 0, teams = [] } = standings ?? {};
    for (const row of frame.type === "renamed" ? this.#fetched : [])
      if (row.player === frame.player) row.nickname = frame.nickname;
    if (this.#changed(standings) || movesLowerRows(frame)) this.#isStale = members > rows.length;
    if (this.#isStale && !this.#isBusy) this.#fetch();
    const named = new Set(rows.map(({ player }) => player));
    const rest = members > rows.length ? this.#fetched.filter(({ player }) => !named.has(player)) : [];
    return shownRows(
      [...rows, ...rest].filter(({ playing }) => playing),
      teams,
    );
  }

  async #fetch() {
    [this.#isBusy, this.#isStale] = [true, false];
    const whole = await fetchJson(this.#url);
    this.#fetched = whole?.rows ?? []; // old figures would pass for new
    this.#redraw();
    setTimeout(() => {
      this.#isBusy = false;
      if (this.#isStale) this.#redraw();
      this.#isStale ||= !whole; // tried again with the next frame
    }, BETWEEN_FETCHES_MS);
  }
}
