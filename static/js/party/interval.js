/** Between an evening's heats, on a phone: how the heat went for you, where you stand, and what comes next. @import {App} from "../client/app.js" @import {Evening} from "../generated/frames.js" @import {State, View} from "../client/types.js" */

import { breakLeft, heatHeadline, isFinalNext, isInBreak } from "../game/evening.js";
import { chips } from "../game/money.js";
import { ownTeamLine } from "../game/teams.js";
import { ordinal, placeText } from "../game/words.js";
import { REACTIONS } from "../generated/game.js";
import { $, button, fill, h, setText, watcher, withNames } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { AFTER_CHANGE_MS, settle } from "../lib/settle.js";
import { avatar } from "../scene/avatar.js";
import { animate } from "../scene/motion.js";

const TICK_MS = 250;

/** @param {State} state @param {Evening} evening */
function card(state, evening) {
  const { you, standings } = state;
  const own = you?.points;
  const title = h("p", {}, _("Heat {heat}", evening));
  const moved =
    own?.moved && h("b", { class: own.moved > 0 ? "up" : "" }, ` ${own.moved > 0 ? "▲" : "▼"}${Math.abs(own.moved)}`);
  const isLast = isFinalNext(evening);
  const [through, short] = isLast
    ? [_("you are in the final!"), _("you can back a finalist")]
    : [_("heading for the final"), _("{count} from the final", { count: own?.from_final })];
  // The last heat's place in the final says nothing before the last heat.
  const toFinal = (isLast ? own?.finalist : !own?.from_final) ? through : short;
  const overall = own && h("p", {}, _("{place} overall", { place: ordinal(own.place) }), moved || "", ` · ${toFinal}`);
  if (you && own?.heat_place) {
    const place = placeText({ place: own.heat_place, of: own.heat_of });
    return [
      title,
      h("h2", {}, place),
      h("p", { class: "gain" }, ngettext("+{count} point", "+{count} points", own.heat_points)),
      avatar(you.nickname, you.colour),
      overall,
    ];
  }
  return [
    standings?.heats_played === evening.heat ? h("h2", { class: "other" }, ...withNames(heatHeadline(state))) : title,
    you?.playing && !isLast && h("p", {}, _("Bet in the next heat to score points.")),
    overall,
  ];
}

/** @param {State} state @param {Evening} evening */
function whatNext({ you, table }, evening) {
  if (evening.stopped_at) return _("The host is holding the break.");
  const values = { time: breakLeft(evening), amount: chips(table.starting_stack) };
  if (isFinalNext(evening)) return _("The final starts in {time}", values);
  return you?.playing ? _("{amount} new chips in {time}", values) : _("The next heat starts in {time}", values);
}

/** @param {App} app @returns {View} */
export function intervalView(app) {
  const [box, team, changed, shown] = [$("#interval"), $("#own-team-score"), watcher(), watcher()];
  const cheers = Object.entries(REACTIONS).map(([text, label]) =>
    button(text, () => [app.send("chat", { text }), settle($("#cheers"), AFTER_CHANGE_MS)], { "aria-label": label }),
  );
  fill($("#cheers"), ...cheers);
  function tick() {
    if (app.state?.evening && !box.hidden) setText($("#next-heat"), whatNext(app.state, app.state.evening));
  }
  setInterval(tick, TICK_MS);
  return (state) => {
    const { evening, you, standings } = state;
    // Someone who has just come needs the join form, which this would cover.
    box.hidden = !isInBreak(state) || !you;
    if (shown(box.hidden)) {
      document.body.classList.toggle("in-break", !box.hidden);
      settle($("main"), AFTER_CHANGE_MS);
      animate(box, { opacity: [0, 1] }, { duration: 400 });
    }
    tick();
    if (
      box.hidden ||
      !evening ||
      !changed(evening, you?.points, you?.team, you?.nickname, standings?.teams, standings?.heat_winners)
    )
      return;
    fill($("#heat-card"), ...card(state, evening));
    team.hidden = !fill(team, ...ownTeamLine(state)).hasChildNodes();
  };
}
