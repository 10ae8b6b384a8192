/** Teams' marks and scores, and the standings' rows as screens show them. @import {Placing, Team} from "../generated/frames.js" @import {State} from "../client/types.js" */

import { h, isolated, withNames } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { ordinal } from "./words.js";

/** @typedef {Placing & {badge?: Team}} ShownRow */

/** Each with its team's badge. A result keeps the name of someone who was removed, but no screen shows it. @param {Placing[]} rows @param {Team[]} teams @returns {ShownRow[]} */
export function shownRows(rows, teams) {
  const byName = new Map(teams.map((team) => [team.name, team]));
  return rows.map((row) => ({ ...row, nickname: row.removed ? "—" : row.nickname, badge: byName.get(row.team ?? "") }));
}

/** The team of someone whom a frame names. @param {State} state @param {{team_number?: number}} person @returns {Team | undefined} */
export const teamOf = ({ table }, { team_number = -1 }) => table.teams[team_number];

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

/** "Design is 2nd of 5 teams", and its score. @param {State} state */
export function ownTeamLine({ you, standings }) {
  const teams = standings?.teams.filter(({ place }) => place) ?? [];
  const own = teams.find(({ name }) => name === you?.team);
  if (!own?.place || teams.length < 2) return [];
  const values = { team: isolated(own.name), place: ordinal(own.place), count: teams.length };
  return [
    h("span", {}, teamMark(own), ...withNames(_("{team} is {place} of {count} teams", values))),
    h("b", {}, signed(own.score)),
  ];
}
