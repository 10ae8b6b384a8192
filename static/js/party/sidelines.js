/** For someone who is out or came late: where they stand, a rebuy, and whom they back. @import {App} from "../client/app.js" @import {Placing} from "../generated/frames.js" @import {State, View, You} from "../client/types.js" */

import { isBeforeFinal, isFinalNext } from "../game/evening.js";
import { runsTable } from "../game/roles.js";
import { placeText } from "../game/words.js";
import { $, button, fill, h, isolated, keepingFocus, nameOf, watcher, withNames } from "../lib/dom.js";
import { sentences } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";
import { AFTER_CHANGE_MS, settle } from "../lib/settle.js";
import { avatar } from "../scene/avatar.js";
import { hasResult, hidesPlaces } from "../standings/result.js";
import { toast } from "../table/notices/messages.js";
import { backButton, backedNow, isBackable, mayBack } from "./backing.js";

/** At a club nobody needs the host for that. @param {State} state */
const mayEnter = ({ table, party, evening, you }) =>
  Boolean(table.club && party?.latecomers_open && !evening && you && !you.place && !you.sits_out);

/** With the computer, once no person is left in whose game it would cut short. @param {State} state */
const mayStartAgain = (state) =>
  Boolean(state.table.practice && runsTable(state) && state.you?.place?.out) &&
  (state.standings?.rows ?? []).every(({ player, out, computer }) => out || computer || player === state.you?.player);

/** @param {State} state @param {You} you */
function whyNotPlaying(state, { place, points, playing }) {
  if (isBeforeFinal(state) && playing)
    return place ? _("You are out of chips in this heat.") : _("This heat is past halfway.");
  if (points && !place) return _("You finish {place}.", { place: placeText(points) });
  if (place && hidesPlaces(state)) return _("The places are about to be announced.");
  if (place && !place.place) return _("You did not bet, so you take no place.");
  if (place?.out === "broke") return _("You are out of chips: {place}.", { place: placeText(place) });
  if (place?.out === "cut") return _("You missed the final: {place}.", { place: placeText(place) });
  if (place?.out) return _("You finish {place}.", { place: placeText(place) });
  if (runsTable(state) && !mayEnter(state)) return _("You are hosting, not playing.");
  return state.table.status === "waiting" ? _("You are watching.") : _("You are not in this game.");
}

/** @param {State} state @param {Placing | undefined} backed */
function whatNext(state, backed) {
  const { you, party } = state;
  if (state.evening && party && isBeforeFinal(state)) {
    const isLast = isFinalNext(state.evening) || state.table.ending === "final";
    const left = { count: party.hands - party.played };
    if (!you?.playing) return "";
    return isLast ? _("Hands until the final: {count}.", left) : _("Hands until you get new chips: {count}.", left);
  }
  if (you?.place?.may_rebuy) return _("Rebuy to play on, or back someone.");
  if (mayStartAgain(state) && state.table.ending === "restart")
    return _("The game starts again once this hand is over.");
  if (mayEnter(state)) return _("There is still time to join in.");
  if (backed) return _("You are backing {nickname}.", { nickname: isolated(backed.nickname) });
  if (!mayBack(state)) return "";
  return !you?.place && !runsTable(state) && party?.latecomers_open
    ? _("Ask the host to let you in, or back someone.")
    : _("Tap someone to back them.");
}

/** @param {App} app @returns {View} */
export function sidelinesView(app) {
  const [note, actions, changed, moved] = [$(".for-late .note"), $(".for-late .actions"), watcher(), watcher()];
  const reworded = watcher();
  /** The leaders at first. After that nobody overtakes, so a name is where the finger last saw it. @type {number[]} */
  let order = [];
  /** @type {string | null | undefined} */
  let wasOut;
  const rebuy = () => app.awaits("refill") || app.send("refill");
  const enter = () => app.awaits("enter") || app.send("enter");
  const restart = () => app.awaits("host") || app.send("host", { action: "restart" });

  return (state, frame) => {
    const { you, standings } = state;
    if (!you) return;
    if (frame.type === "place" && you.place?.out && !wasOut && !hidesPlaces(state) && !hasResult(state))
      toast(whyNotPlaying(state, you));
    wasOut = you.place?.out;
    const rows = mayBack(state)
      ? (standings?.rows ?? []).filter((row) => isBackable(row) && row.player !== you.player)
      : [];
    const players = rows.map(({ player }) => player);
    order = [...new Set([...order.filter((player) => players.includes(player)), ...players])];
    const [backed, mayRebuy] = [backedNow(app), Boolean(you.place?.may_rebuy)];
    const backedRow = rows.find(({ player }) => player === you.backing);
    const words = sentences(whyNotPlaying(state, you), whatNext(state, backedRow));
    if (reworded(words)) fill(note, ...withNames(words));
    const offers = [mayRebuy, mayEnter(state), mayStartAgain(state)];
    if (moved(order, offers)) settle(actions, AFTER_CHANGE_MS);
    if (!changed(order, offers, backed, rows.map(({ nickname }) => nickname).sort())) return;
    const names = rows
      .sort((a, b) => order.indexOf(a.player) - order.indexOf(b.player))
      .map((row) =>
        backButton(
          app,
          row,
          avatar(row.nickname, row.colour, row.computer),
          h("span", { class: "who", "aria-hidden": "true" }, nameOf(row.nickname)),
          h("span", { class: "unseen" }, _("Back {nickname}", row)),
        ),
      );
    const offer =
      mayRebuy && button(_("Take a rebuy"), rebuy, { class: "primary", "data-action": "rebuy", name: "rebuy" });
    const entry = mayEnter(state) && button(_("Join in"), enter, { class: "primary", name: "enter" });
    const again = mayStartAgain(state) && button(_("Start again"), restart, { class: "primary", name: "restart" });
    keepingFocus(actions, () => fill(actions, offer, entry, again, ...names));
  };
}
