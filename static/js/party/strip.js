/** The line under the title bar: a player's place, the hands left, the minimum and the cut. @import {Party} from "../generated/frames.js" @import {State, View} from "../client/types.js" */

import { isBeforeFinal } from "../game/evening.js";
import { chips } from "../game/money.js";
import { briefChips, ordinal } from "../game/words.js";
import { $, fill, h, watcher } from "../lib/dom.js";
import { _, ngettext, pgettext } from "../lib/i18n.js";
import { hasResult, hidesPlaces, isAbandoned, ownFinalPlace } from "../standings/result.js";

/** @typedef {[figure: string | number, label: string, looks?: string]} Cell */

/** @param {number} lead @param {string} ahead @param {string} behind @param {string} level @returns {Cell} */
function margin(lead, ahead, behind, level) {
  if (!lead) return [_("Level"), level];
  return lead > 0 ? [`+${briefChips(lead)}`, ahead, "up"] : [`−${briefChips(-lead)}`, behind, "behind"];
}

/** The distance from the cut or, when no cut is to come, from the lead. @param {State} state @param {Party} party @returns {Cell | null} */
function race(state, { cut, played }) {
  const { you, standings } = state;
  const [place, rows] = [you?.place, standings?.rows ?? []];
  if (you?.points && (isBeforeFinal(state) || !place))
    return [ordinal(you.points.place), ngettext("on {count} point", "on {count} points", you.points.points)];
  if (isBeforeFinal(state) || (!played && !state.evening)) return null; // everyone is level
  if (!place) return cut ? [briefChips(cut), _("at the cut")] : [briefChips(rows[0]?.chips ?? 0), _("leading stack")];
  if (place.out === "beaten") return [briefChips(place.chips), _("chips")];
  if (place.out) return [_("Out"), place.out === "cut" ? _("missed the cut") : _("no chips"), "behind"];
  if (!place.place) return [pgettext("advice: bet, to take a place", "Bet"), _("to take a place")];
  if (place.from_cut !== null) return margin(place.from_cut, _("above the cut"), _("below the cut"), _("with the cut"));
  const rival = rows.find(({ player, place, out }) => player !== you?.player && place && !out);
  return margin(place.chips - (rival?.chips ?? 0), _("in the lead"), _("behind the leader"), _("for the lead"));
}

/** @param {State} state @param {Party} party @returns {Cell[]} */
function inPlay(state, party) {
  const [place, left] = [state.you?.place, Math.max(party.hands - party.played, 0)];
  const handsLeft = ngettext("hand left", "hands left", left);
  const last = race(state, party);
  const field = isBeforeFinal(state)
    ? _("of {count} in this heat", { count: place?.of })
    : _("of {count}", { count: place?.of });
  return [
    party.played && place?.place ? [ordinal(place.place), field, "mine"] : [party.still_in, _("still in")],
    party.stage === "play_off" ? [_("Play-off"), _("for first")] : [left, handsLeft],
    [chips(party.minimum), _("minimum")],
    ...(last ? [last] : []),
  ];
}

/** @param {State} state @returns {Cell[]} */
function afterPlay(state) {
  if (isAbandoned(state)) return [[_("No result"), _("closed before the end")]];
  if (hidesPlaces(state)) return [["?", _("The places are about to be announced.")]];
  const own = ownFinalPlace(state, state.standings?.rows ?? []);
  if (!own)
    return [
      [state.standings?.placed ?? 0, _("took part")],
      [briefChips(state.standings?.rows[0]?.chips ?? 0), _("winning stack")],
    ];
  return [
    [ordinal(own.place), _("of {count}", { count: own.of }), "mine"],
    state.you?.points
      ? [state.you.points.points, ngettext("point", "points", state.you.points.points)]
      : [briefChips(own.chips), _("chips")],
  ];
}

/** @param {State} state @returns {Cell[]} */
const beforeStart = ({ table, present }) => [
  [present.players - (present.sitting_out?.length ?? 0), _("here")],
  table.heats
    ? [table.heats, ngettext("heat", "heats or so", table.heats)]
    : [table.tournament_rounds, ngettext("hand", "hands", table.tournament_rounds)],
  [chips(table.terms.minimum), _("minimum")],
  [table.minutes ?? "", table.heats ? _("minutes") : ngettext("minute or so", "minutes or so", table.minutes ?? 0)],
];

/** @returns {View} */
export function stripView() {
  const [strip, changed] = [$("#standing"), watcher()];
  return (state) => {
    const hasEnded = hasResult(state) || hidesPlaces(state) || isAbandoned(state);
    const cells = state.party ? (hasEnded ? afterPlay(state) : inPlay(state, state.party)) : beforeStart(state);
    if (!changed(cells)) return;
    fill(
      strip,
      ...cells.flatMap(([figure, label, looks]) => [h("span", { class: looks }, h("b", {}, figure), " ", label), " "]),
    );
  };
}
