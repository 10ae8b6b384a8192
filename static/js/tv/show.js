/**
 * The running order: which act is on, and how much of the result has been given away.
 * @import {App} from "../client/app.js" @import {ShownRow} from "../game/teams.js" @import {State, View} from "../client/types.js"
 */

import { isLive } from "../client/store.js";
import { isInBreak } from "../game/evening.js";
import { isDeciding } from "../game/occasions.js";
import { Ceremony } from "../standings/ceremony.js";
import { hasResult, isOver } from "../standings/result.js";
import { FullStandings } from "./full-standings.js";

const PAGE_MS = 5000;

export class Show {
  /** @type {"waiting" | "break" | "play" | "interlude" | "podium" | "still"} */
  act = "still";
  /** Everyone who plays, by place. @type {ShownRow[]} */
  rows = [];
  /** Counts up, for lists that are too long to show at once. */
  page = 0;
  /** True from the deciding result until the winner is named: the standings would give it away. */
  keepsSecret = false;
  #ceremony = new Ceremony(
    (place) => this.sharing(place).length > 0,
    () => {
      this.#turnPages();
      this.redraw({ call: { code: this.cue } }); // a call, so that the dealer's voice says it
    },
  );
  #turner = 0;
  #decidingRound = 0;
  /** A table that stops after a hand still shows how the hand went, for one page. */
  #hasFreshResult = false;
  #app;
  #standings;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#standings = new FullStandings(app.slug, () => this.redraw());
    this.#turnPages();
  }

  /** @param {object} [extra] */
  redraw(extra) {
    this.#app.dispatch({ type: "redraw", ...extra });
  }

  /** The ceremony's cue, once a tournament has its result. */
  get cue() {
    return this.#ceremony.cue;
  }

  /** The entrants of an evening's heat or final, each with their place in it. */
  get heatRows() {
    const entrants = this.rows.filter(({ out }) => out !== undefined);
    const last = entrants.length + 1;
    return entrants
      .map((row) => ({ ...row, place: row.heat_place ?? null, moved: 0 }))
      .sort((a, b) => (a.place ?? last) - (b.place ?? last));
  }

  /** @param {number} place */
  hasNamed(place) {
    return this.#ceremony.hasNamed(place);
  }

  /** @param {number} place */
  sharing(place) {
    return this.rows.filter((row) => row.place === place);
  }

  /** Must run before the other views. @type {View} */
  view = (state, frame) => {
    const { table, round, call } = state;
    this.rows = this.#standings.rowsOf(state.standings, frame);
    if (frame.type === "result") {
      this.#turnPages();
      this.#hasFreshResult = true;
    }
    if (frame.type === "evening") this.#turnPages();
    if (!hasResult(state)) this.#ceremony.reset();
    else if (!this.cue && frame.type === "snapshot") this.#ceremony.skipToEnd();
    else if (!this.cue) this.#ceremony.start();
    if (this.cue) this.#decidingRound = 0;
    else if (round && isDeciding(state)) this.#decidingRound = round.id;

    const isAnnounced = ["tournament_final", "tournament_play_off"].includes(call?.code ?? "");
    const mayBeDecided = round?.result && round.id === this.#decidingRound && !isAnnounced && table.status !== "closed";
    const isDecided = mayBeDecided || isOver(state);
    this.keepsSecret = this.cue ? this.cue !== "first" : Boolean(isDecided);
    if (table.status === "waiting") this.act = "waiting";
    else if (isInBreak(state)) this.act = "break";
    else if (this.cue) this.act = this.cue === "cards" ? "play" : "podium";
    else if (table.status !== "open" && !isLive(state) && !this.#hasFreshResult && !isDecided) this.act = "still";
    else this.act = isAnnounced ? "interlude" : "play";
  };

  #turnPages() {
    [this.page, this.#hasFreshResult] = [0, false];
    clearInterval(this.#turner);
    this.#turner = setInterval(() => {
      this.page++;
      this.#hasFreshResult = false;
      this.redraw();
    }, PAGE_MS);
  }
}
