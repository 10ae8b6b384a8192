/** Teams' scores as bars: in an evening's breaks, and beside the podium. @import {Show} from "./show.js" @import {TeamPlacing} from "../generated/frames.js" @import {View} from "../client/types.js" */

import { signed } from "../game/teams.js";
import { $, fill, h, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { animate } from "../scene/motion.js";
import { whoIs } from "./people.js";

/** @param {TeamPlacing} team */
const teamName = (team) => whoIs({ nickname: team.name, badge: team });

/** A bar grows from where the last heat had left it. @param {TeamPlacing} team @param {TeamPlacing[]} all @param {boolean} moves */
export function teamBar(team, all, moves) {
  const scores = all.map(({ score }) => score);
  const [least, most] = [Math.min(0, ...scores), Math.max(1, ...scores)];
  const share = (/** @type {number} */ score) => `${(100 * score) / (most - least)}%`;
  const bar = h("i", { "data-colour": team.colour });
  Object.assign(bar.style, {
    left: share(Math.min(team.score, 0) - least),
    width: share(Math.abs(team.score)),
    transformOrigin: team.score < 0 ? "right" : "left",
  });
  const before = Math.min(Math.max((team.score - team.gained) / (team.score || 1), 0), 1.2);
  if (moves)
    animate(bar, { transform: [`scaleX(${before})`, "none"] }, { duration: 1200, delay: 1200, fill: "backwards" });
  return h(
    "li",
    {},
    h("span", { class: "place" }, team.place),
    teamName(team),
    h("span", { class: "track" }, bar),
    h("b", {}, signed(team.score)),
  );
}

/** @param {Show} show @returns {View} */
export function teamPodiumView(show) {
  const [box, changed] = [$("#team-podium"), watcher()];
  return ({ standings }) => {
    const best =
      show.cue === "first" ? (standings?.teams ?? []).filter(({ place }) => place && place <= 3).slice(0, 4) : [];
    if (!changed(best)) return;
    const items = best.map((team) =>
      h(
        "li",
        { "data-place": team.place },
        h("span", { class: "place" }, team.place),
        teamName(team),
        h("b", {}, signed(team.score)),
      ),
    );
    fill(box, best.length > 0 && h("h2", {}, _("Teams")), best.length > 0 && h("ol", {}, ...items));
  };
}
