/** Between an evening's heats: its winner, the points moving, the teams, and who is heading for the final. @import {Show} from "./show.js" @import {ShownRow} from "../game/teams.js" @import {Evening} from "../generated/frames.js" @import {State, View} from "../client/types.js" */

import { breakLeft, heatHeadline, isFinalNext } from "../game/evening.js";
import { chips } from "../game/money.js";
import { listed } from "../game/words.js";
import { FINALISTS_BY_POINTS } from "../generated/game.js";
import { $, fill, h, isolated, motionAllowed, setText, watcher, withNames } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { tones } from "../scene/sound.js";
import { measured, pageOf, personItem, rearrange } from "./people.js";
import { teamBar } from "./teams.js";

const [ROWS, SIDE_ROWS] = [7, 5];
/** The old order stands for a moment, so that the room sees it change. */
const [OLD_ORDER_MS, TICK_MS] = [1800, 250];

/** @param {ShownRow} row @param {boolean} isSettled */
function pointsRow(row, isSettled) {
  const { moved = 0, heat_points: gain = 0 } = row;
  const move =
    isSettled &&
    moved !== 0 &&
    h("span", { class: `moved ${moved > 0 ? "up" : ""}` }, `${moved > 0 ? "▲" : "▼"}${Math.abs(moved)}`);
  const gained = !isSettled && gain > 0 && h("span", { class: "moved up" }, `+${gain}`);
  const team = row.badge && h("small", { class: "team", dir: "auto", translate: "no" }, row.badge.name);
  const item = personItem(row, team, move, gained, h("b", {}, isSettled ? row.points : row.points - gain));
  item.prepend(h("span", { class: "place" }, isSettled ? row.place : ""));
  item.classList.toggle("finalist", isSettled && Boolean(row.finalist));
  return item;
}

/**
 * The leaders, with a line under those who are heading for the final. The last heat sends one more, perhaps from far down.
 * @param {ShownRow[]} rows @param {Evening} evening
 */
function leaders(rows, evening) {
  const line = rows[FINALISTS_BY_POINTS - 1]?.points ?? 0;
  const marked = isFinalNext(evening) ? rows : rows.map((row) => ({ ...row, finalist: row.points >= line }));
  return [...marked.filter(({ finalist }) => finalist), ...marked.filter(({ finalist }) => !finalist)].slice(0, ROWS);
}

/** @param {State} state @param {Evening} evening */
function whatNext({ table }, evening) {
  if (evening.stopped_at) return [_("The host is holding the break.")];
  const values = { time: isolated(breakLeft(evening)), amount: chips(table.starting_stack) };
  return withNames(
    isFinalNext(evening)
      ? _("The final starts in {time}", values)
      : _("Everyone gets {amount} chips again in {time}", values),
  );
}

/** @param {ShownRow[]} rows @param {Evening} evening */
function aboutTheFinal(rows, evening) {
  const going = rows.filter(({ finalist }) => finalist);
  if (isFinalNext(evening))
    return going.length ? _("In the final: {names}.", { names: listed(going, going.length > 6 ? 5 : 6) }) : "";
  return _("The top five play the final, with the best of the rest in the last heat. Anyone can still get there.");
}

/** @param {Show} show @returns {View} */
export function intervalView(show) {
  const [list, side, changed, sideChanged, began] = [$("#points"), $("#beside ol"), watcher(), watcher(), watcher()];
  /** @type {State | undefined} */
  let latest;
  let [settlesAt, timer] = [0, 0];
  function tick() {
    if (latest?.evening && show.act === "break") fill($("#next-heat"), ...whatNext(latest, latest.evening));
  }
  setInterval(tick, TICK_MS);

  return (state, frame) => {
    const { evening, standings } = state;
    latest = state;
    // The step comes before the standings that have this heat's points.
    const isScored = show.act === "break" && standings?.heats_played === evening?.heat;
    $("#interval").classList.toggle("scored", isScored);
    if (began(isScored) && isScored) {
      const isLive = frame.type !== "snapshot" && motionAllowed() && (evening?.heat ?? 0) > 1;
      settlesAt = isLive ? performance.now() + OLD_ORDER_MS : 0;
      clearTimeout(timer);
      timer = setTimeout(() => show.redraw(), OLD_ORDER_MS + 20);
      if (frame.type !== "snapshot") tones([523, 659, 784], 0.13, 0.5);
    }
    if (!isScored || !evening || !standings) return;
    tick();
    const [rows, isSettled] = [show.rows.filter(({ points }) => points), performance.now() >= settlesAt];
    const before = (/** @type {ShownRow} */ row) => row.points - (row.heat_points ?? 0);
    const shown = isSettled ? leaders(rows, evening) : [...rows].sort((a, b) => before(b) - before(a)).slice(0, ROWS);
    if (changed(shown, isSettled, standings.heat_winners, evening.heats)) {
      const headline = heatHeadline(state);
      measured(fill($("#heat-winner"), ...withNames(headline)), headline);
      rearrange(
        list,
        shown.map((row) => pointsRow(row, isSettled)),
      );
      fill($("#about-final"), ...withNames(aboutTheFinal(rows, evening)));
    }
    const teams = standings.teams.filter(({ place }) => place);
    const inHeat = teams.length ? [] : show.heatRows.filter(({ place }) => place).slice(0, SIDE_ROWS);
    const onPage = pageOf(teams, SIDE_ROWS, show.page);
    if (!sideChanged(evening.heat, onPage, inHeat)) return;
    setText($("#beside h3"), teams.length ? _("Teams") : _("Best of heat {heat}", evening));
    const best = inHeat.map((row) =>
      personItem(row, h("span", { class: "moved" }, chips(row.chips)), h("b", {}, `+${row.heat_points}`)),
    );
    fill(side, ...onPage.map((team) => teamBar(team, teams, show.page === 0)), ...best);
  };
}
