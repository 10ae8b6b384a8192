/** A table's standings as a list. @import {App} from "../client/app.js" @import {Placing, StandingsFrame} from "../generated/frames.js" */

import { isBeforeFinal } from "../game/evening.js";
import { chips } from "../game/money.js";
import { shownRows, signed, teamMark } from "../game/teams.js";
import { h, nameOf } from "../lib/dom.js";
import { fetchJson } from "../lib/fetch-json.js";
import { _ } from "../lib/i18n.js";
import { backButton, isBackable, mayBack } from "../party/backing.js";
import { listedAs } from "../scene/avatar.js";

/** The frame has only the first rows. Null if the rest could not be fetched. @param {string} slug @param {StandingsFrame} standings @returns {Promise<Placing[] | null>} */
export const allRows = async (slug, { rows, members }) =>
  members > rows.length ? ((await fetchJson(`/api/tables/${slug}/standings/`))?.rows ?? null) : rows;

/** @param {number} moved */
function arrow(moved) {
  const count = Math.abs(moved);
  const label = moved > 0 ? _("up {count}", { count }) : _("down {count}", { count });
  return h(
    "small",
    { class: moved > 0 ? "up" : "quiet", role: "img", "aria-label": label },
    moved > 0 ? "▲" : "▼",
    count,
  );
}

/** @param {App} app @param {Placing[]} rows */
export function standingItems(app, rows) {
  const { state } = app;
  const cut = state?.party?.cut;
  const firstBelow = cut ? rows.find((row) => row.place && (row.out || row.chips < cut)) : undefined;
  const wereLevel = !state?.evening && state?.party?.played === 1; // so all but the leader have gone down
  const isFirstHeat = state?.evening?.stage === "heat" && state.evening.heat === 1; // so all are level on points
  const byPoints = Boolean(state?.evening) && !isFirstHeat;
  const shown = shownRows(rows, state?.standings?.teams ?? []);
  return shown.map((row, at) => {
    const isYou = row.player === state?.you?.player;
    const isOut = !byPoints && row.out && row.out !== "beaten";
    const looks = [isYou && "you", isOut && "out", rows[at] === firstBelow && "below-cut"];
    return h(
      "li",
      { class: looks.filter(Boolean).join(" "), "data-cut": rows[at] === firstBelow && _("The cut") },
      h("span", { class: "place" }, (isFirstHeat ? row.heat_place : row.place) ?? "–"),
      ...listedAs(row, isYou),
      row.backers ? h("small", { role: "img", "aria-label": _("Backers: {backers}", row) }, `★${row.backers}`) : null,
      isOut ? h("small", {}, _("Out")) : row.moved && !wereLevel ? arrow(row.moved) : null,
      h(
        "span",
        { class: "worth" },
        byPoints && !(row.finalist && state && !isBeforeFinal(state)) ? _("{points} pts", row) : chips(row.chips),
      ),
      state && mayBack(state) && isBackable(row) && !isYou
        ? backButton(app, row, h("span", { class: "unseen" }, _("Back {nickname}", row)))
        : null,
    );
  });
}

/** @param {App} app */
export const teamItems = ({ state }) =>
  (state?.standings?.teams ?? []).map((team) =>
    h(
      "li",
      { class: team.name === state?.you?.team && "you" },
      h("span", { class: "place" }, team.place ?? "–"),
      teamMark(team),
      h("span", { class: "who" }, nameOf(team.name)),
      h("span", { class: "worth" }, team.place ? signed(team.score) : ""),
    ),
  );
