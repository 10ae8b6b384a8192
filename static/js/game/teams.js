/** Teams' marks and scores, and the standings' rows as screens show them. @import {Placing, Team} from "../generated/frames.js" */

import { h } from "../lib/dom.js";

/** @typedef {Placing & {badge?: Team}} ShownRow */

/** Each with its team's badge. A result keeps the name of someone who was removed, but no screen shows it. @param {Placing[]} rows @param {Team[]} teams @returns {ShownRow[]} */
export function shownRows(rows, teams) {
  const byName = new Map(teams.map((team) => [team.name, team]));
  return rows.map((row) => ({ ...row, nickname: row.removed ? "—" : row.nickname, badge: byName.get(row.team ?? "") }));
}

/** The variation selector keeps it a plain sign, which takes the team's colour. @param {Team | undefined} team */
export const teamMark = (team) =>
  team &&
  h(
    "span",
    { class: "team-mark", "data-colour": team.colour, role: "img", "aria-label": team.name, title: team.name },
    `${team.mark}\ufe0e`,
  );

/** @param {number} score */
export const signed = (score) => (score < 0 ? `−${-score}` : score ? `+${score}` : "0");
