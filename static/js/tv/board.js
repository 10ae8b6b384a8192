/** The standings beside the table: places changing, the cut, and each finalist's backers. @import {Show} from "./show.js" @import {Placing} from "../generated/frames.js" @import {State, View} from "../client/types.js" */

import { finalTime, isBeforeFinal } from "../game/evening.js";
import { chips, shortChips } from "../game/money.js";
import { $, h, isolated, setText, watcher, withNames } from "../lib/dom.js";
import { inRow } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";
import { pageOf, personItem, rearrange } from "./people.js";

/** Heights, as in css/tv/board.css, with the gap. */
const [ROW, TALL_ROW, CUT] = [50, 102, 28];
const ALWAYS_SHOWN = 6;

/** An evening's result gives those who missed its final by their points. @param {Placing} row */
export function worthOf(row) {
  if (row.finalist === false && row.out === undefined) return _("{points} pts", row);
  if (row.out === "broke" || row.out === "cut") return _("out");
  return (chips(row.chips).length > 8 ? shortChips : chips)(row.chips);
}

/** @param {Placing} row @param {boolean} isTall @param {boolean} showsMove */
function rowItem(row, isTall, showsMove) {
  const { place, moved = 0, out, backers = 0, backed_by = [] } = row;
  const hasMoved = showsMove && moved !== 0;
  const fans = isTall ? inRow(backed_by.map(({ nickname }) => isolated(nickname))) : "";
  const item = personItem(
    row,
    backers > 0 &&
      (isTall || !hasMoved) &&
      h("span", { class: "backers", translate: "no" }, h("b", {}, `♥${backers}`), " ", ...withNames(fans)),
    hasMoved && h("span", { class: `moved ${moved > 0 ? "up" : ""}` }, `${moved > 0 ? "▲" : "▼"}${Math.abs(moved)}`),
    h("b", { class: "stack" }, worthOf(row)),
  );
  item.prepend(h("span", { class: "place" }, place));
  item.className = `${out ? "out" : ""} ${isTall ? "tall" : ""}`;
  return item;
}

/** A public table has no standings, so it lists who is there. @param {State} state @param {Show} show @returns {Placing[]} */
export function rowsOf(state, show) {
  const { standings, present, party, evening } = state;
  if (evening && !show.cue) return show.heatRows;
  if (!standings)
    return present.people
      .map((person) => ({ ...person, place: null, muted: false, playing: true, points: 0, team: null }))
      .sort((a, b) => b.chips - a.chips);
  const isFinal = !evening && party && ["final", "play_off"].includes(party.stage);
  return isFinal ? show.rows.slice(0, Math.max(party.still_in, ALWAYS_SHOWN)) : show.rows;
}

/** @param {State} state @param {Show} show */
export function titleOf(state, show) {
  if (!state.standings) return _("{players} at the table", state.present);
  if (show.cue) return _("Final standings");
  if (!state.evening) return _("Standings");
  return isBeforeFinal(state) ? _("Heat {heat}", state.evening) : _("The final");
}

/** @param {State} state */
function footing(state) {
  const { party, table } = state;
  if (!party || ["finished", "closed"].includes(table.status)) return "";
  if (isBeforeFinal(state)) return finalTime(state);
  if (state.evening) return "";
  const left = _("{still_in} left of {entrants}", party);
  return party.rebuys_open && table.rebuys ? `${left} · ${_("rebuys open")}` : left;
}

/** @param {Show} show @returns {View} */
export function boardView(show) {
  const [list, changed] = [$("#standings ol"), watcher()];
  return (state, frame) => {
    if (show.keepsSecret || ["waiting", "break"].includes(show.act) || frame.type === "bend") return;
    const [{ party, standings }, rows] = [state, rowsOf(state, show)];
    setText($("#standings h2"), titleOf(state, show));
    setText($("#standings p"), footing(state));
    const cut = party?.played ? party.cut : null;
    const room = list.clientHeight - (cut ? CUT : 0);
    const isTall = Boolean(party) && rows.length * TALL_ROW <= room;
    const fixed = Math.min(ALWAYS_SHOWN, Math.floor(room / ROW) - 2);
    const paged = Math.floor(room / ROW) - fixed;
    const isCutNext = cut && party?.played === (party?.final_from ?? 0) - 1; // those just under the line stay in view
    const shown = [...rows.slice(0, fixed), ...pageOf(rows.slice(fixed), paged, isCutNext ? 0 : show.page)];
    // After the first hand everyone has "fallen" from a shared first place.
    const showsMove = !show.cue && (party?.played ?? 0) > 1;
    if (!changed(shown, standings?.played, cut, isTall, showsMove)) return;
    // A short row has room for a move or for backers. In the final, backers come first.
    const items = shown.map((row) =>
      rowItem(row, isTall, showsMove && !row.out && (isTall || Boolean(cut) || !row.backers)),
    );
    for (const [at, item] of items.entries())
      item.classList.toggle("first", shown[at].place === 1 && Boolean(standings?.played));
    const below = cut ? shown.findIndex((row) => row.out || !row.place || row.chips < cut) : -1;
    if (below > 0)
      items.splice(below, 0, h("li", { class: "cut" }, _("The cut, after hand {hand}", { hand: party?.final_from })));
    rearrange(list, items);
  };
}
