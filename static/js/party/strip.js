/** The line under the title bar: a player's place, the hands left, the minimum and the cut. @import {Party} from "../generated/frames.js" @import {State, View} from "../client/types.js" */

import { chips } from "../game/money.js";
import { briefChips, ordinal } from "../game/words.js";
import { $, fill, h, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { hasResult, hidesPlaces, isAbandoned, ownFinalPlace } from "../standings/result.js";

/** @typedef {[figure: string | number, label: string, looks?: string]} Cell */

/** @param {number} lead @param {string} ahead @param {string} behind @param {string} level @returns {Cell} */
function margin(lead, ahead, behind, level) {
  if (!lead) return [_("Level"), level];
  return lead > 0 ? [`+${briefChips(lead)}`, ahead, "up"] : [`−${briefChips(-lead)}`, behind, "behind"];
}

/** The distance from the cut or, when no cut is to come, from the lead. @param {State} state @param {Party} party @returns {Cell} */
function race({ you, standings }, { cut }) {
  const [place, rows] = [you?.place, standings?.rows ?? []];
  if (!place) return cut ? [briefChips(cut), _("at the cut")] : [briefChips(rows[0]?.chips ?? 0), _("leading stack")];
  if (place.out === "beaten") return [briefChips(place.chips), _("chips")];
  if (place.out) return [_("Out"), place.out === "cut" ? _("missed the cut") : _("no chips"), "behind"];
  if (!place.place) return [_("Bet"), _("to take a place")];
  if (place.from_cut !== null) return margin(place.from_cut, _("above the cut"), _("below the cut"), _("with the cut"));
  const rival = rows.find(({ player, place, out }) => player !== you?.player && place && !out);
  return margin(place.chips - (rival?.chips ?? 0), _("in the lead"), _("behind the leader"), _("for the lead"));
}

/** @param {State} state @param {Party} party @returns {Cell[]} */
function inPlay(state, party) {
  const [place, left] = [state.you?.place, Math.max(party.hands - party.played, 0)];
  const handsLeft = left === 1 ? _("hand left") : _("hands left");
  return [
    place?.place
      ? [ordinal(place.place), _("of {count}", { count: place.of }), "mine"]
      : [party.still_in, _("still in")],
    party.stage === "play_off" ? [_("Play-off"), _("for first")] : [left, handsLeft],
    [chips(party.minimum), _("minimum")],
    race(state, party),
  ];
}

/** @param {State} state @param {Party} party @returns {Cell[]} */
function afterPlay(state, party) {
  if (isAbandoned(state)) return [[_("No result"), _("closed before the end")]];
  if (hidesPlaces(state)) return [["?", _("The places are about to be announced.")]];
  const own = ownFinalPlace(state, state.standings?.rows ?? []);
  if (!own)
    return [
      [party.placed, _("took part")],
      [briefChips(state.standings?.rows[0]?.chips ?? 0), _("winning stack")],
    ];
  return [
    [ordinal(own.place), _("of {count}", { count: own.of }), "mine"],
    [briefChips(own.chips), _("chips")],
  ];
}

/** @param {State} state @returns {Cell[]} */
const beforeStart = ({ table, present }) => [
  [present.players, _("here")],
  [table.tournament_rounds, _("hands")],
  [chips(table.terms.minimum), _("minimum")],
  [table.minutes ?? "", _("minutes or so")],
];

/** @returns {View} */
export function stripView() {
  const [strip, changed] = [$("#standing"), watcher()];
  return (state) => {
    const hasEnded = hasResult(state) || hidesPlaces(state) || isAbandoned(state);
    const cells = state.party ? (hasEnded ? afterPlay : inPlay)(state, state.party) : beforeStart(state);
    if (!changed(cells)) return;
    fill(
      strip,
      ...cells.flatMap(([figure, label, looks]) => [h("span", { class: looks }, h("b", {}, figure), " ", label), " "]),
    );
  };
}
