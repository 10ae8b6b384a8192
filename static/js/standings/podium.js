/** The first three places of the stored result, each named just after a TV names it. @import {App} from "../client/app.js" @import {Placing} from "../generated/frames.js" @import {ShownRow} from "../game/teams.js" @import {State, View} from "../client/types.js" */

import { termsOf } from "../client/store.js";
import { shownRows, signed, teamMark } from "../game/teams.js";
import { placeText, worthText } from "../game/words.js";
import { $, dialog, fill, h, nameOf, setText, watcher } from "../lib/dom.js";
import { sentences } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";
import { avatar } from "../scene/avatar.js";
import { computerMark } from "../scene/computers.js";
import { openDialog } from "../table/dialogs.js";
import { toast } from "../table/notices/messages.js";
import { Ceremony } from "./ceremony.js";
import { hasResult, hidesPlaces, noteCeremonySeen, ownFinalPlace } from "./result.js";
import { allRows } from "./rows.js";

const MOST_NAMED = 3;
const BEHIND_THE_TV_MS = 500;
/** The table waits longer than this. Frames that a slow link held up arrive together, and would cover the cards. */
const STEPS_FOR_THE_CARDS = 3;

/** @param {number} place @param {ShownRow[]} rows @param {number | undefined} viewer who is named first @param {boolean} isNamed */
function step(place, rows, viewer, isNamed) {
  const sharing = rows.filter((row) => row.place === place);
  if (!sharing.length) return null;
  if (!isNamed) return h("li", { class: `step step-${place}` }, h("span", { class: "block" }, h("b", {}, place)));
  sharing.sort((a, b) => Number(b.player === viewer) - Number(a.player === viewer));
  const named = sharing.slice(0, sharing.length > MOST_NAMED ? MOST_NAMED - 1 : MOST_NAMED);
  const people = named.map(({ nickname, colour, computer, badge }) =>
    h(
      "span",
      { class: "placed" },
      avatar(nickname, colour, computer),
      h("span", { class: "who" }, teamMark(badge), nameOf(nickname)),
      computer && computerMark(nickname),
    ),
  );
  return h(
    "li",
    { class: `step step-${place} ${sharing.length > 1 ? "shared" : ""}` },
    ...people,
    sharing.length > named.length && h("small", {}, _("and {count} more", { count: sharing.length - named.length })),
    h("span", { class: "block" }, h("b", {}, place), worthText(sharing[0])),
  );
}

/** @param {State} state @param {Placing[]} rows */
function ownResult(state, rows) {
  const [own, winners] = [ownFinalPlace(state, rows), rows.filter((row) => row.place === 1)];
  if (own?.place === 1) return winners.length > 1 ? _("You share first place!") : _("You won!");
  if (!winners.length) return _("Nobody made a bet, so nobody takes a place.");
  const finish = own && _("You finish {place}.", { place: placeText(own) });
  const backed = winners.some(({ player }) => player === state.you?.backing) && _("You backed the winner!");
  return sentences(finish, backed);
}

/** @param {App} app @returns {View} */
export function podiumView(app) {
  const [podium, changed, ended] = [dialog("#podium"), watcher(), watcher()];
  let [resultAt, timer, asked, waitsForTv] = [Number.NEGATIVE_INFINITY, 0, 0, false];
  const open = () => podium.open || openDialog("podium");
  const ceremony = new Ceremony(
    (place) => Boolean(app.state?.standings?.rows.some((row) => row.place === place)),
    () => {
      if (ceremony.hasNamed(1) && app.state) noteCeremonySeen(app.state);
      app.dispatch({ type: "redraw" });
      if (ceremony.hasNamed(1) && waitsForTv) open();
    },
  );

  /** @param {State} state */
  async function draw(state) {
    const [{ standings, you }, asking] = [state, ++asked];
    if (!standings) return;
    /** @param {Placing[]} rows */
    const showSteps = (rows) =>
      fill(
        $("ol", podium),
        ...[1, 2, 3].map((place) =>
          step(place, shownRows(rows, standings.teams), you?.player, ceremony.hasNamed(place)),
        ),
      );
    showSteps(standings.rows);
    const best = ceremony.hasNamed(1) ? standings.teams.filter(({ place }) => place && place <= 3) : [];
    fill(
      $("#podium-teams"),
      ...best.map((team) =>
        h("li", {}, h("b", {}, team.place), teamMark(team), nameOf(team.name), h("small", {}, signed(team.score))),
      ),
    );
    if (!ceremony.hasNamed(1)) return setText($("#own-result"), _("The places are about to be announced."));
    const sharedBeyondTheFrame = (standings.rows.at(-1)?.place ?? 4) <= 3;
    const rows = state.party && !sharedBeyondTheFrame ? standings.rows : await allRows(app.slug, standings);
    if (asking !== asked) return;
    if (rows && sharedBeyondTheFrame) showSteps(rows);
    setText($("#own-result"), rows || state.party ? ownResult(state, rows ?? standings.rows) : "");
  }

  /** @param {State} state @param {boolean} isNews */
  function begin(state, isNews) {
    const hidden = hidesPlaces(state);
    if (hidden) ceremony.start(BEHIND_THE_TV_MS);
    else ceremony.skipToEnd();
    waitsForTv = hidden && isNews && state.table.screens > 0;
    if (waitsForTv) return toast(_("Look at the TV."));
    const wait = resultAt + STEPS_FOR_THE_CARDS * termsOf(state).step_ms - performance.now();
    // Someone who has just come needs the join form, which the podium would cover.
    if ((state.table.status === "finished" && state.you) || isNews) timer = setTimeout(open, Math.max(wait, 0));
  }

  return (state, frame) => {
    const [{ standings, table, you }, isFinal] = [state, hasResult(state)];
    if (frame.type === "result") resultAt = performance.now();
    if (ended(isFinal && table.tournament_number)) {
      clearTimeout(timer);
      ceremony.reset();
      if (isFinal) begin(state, ["table", "standings"].includes(frame.type));
      else podium.close();
    }
    if ((changed(isFinal && [standings, you?.player, you?.place, ceremony.cue]) || frame.type === "renamed") && isFinal)
      draw(state);
  };
}
