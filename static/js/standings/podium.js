/** The first three places, once the deciding cards have been seen. @import {App} from "../app.js" @import {Placing} from "../generated/frames.js" @import {State, View} from "../types.js" */

import { runsTable } from "../desk/roles.js";
import { $, dialog, fill, h, nameOf, setText, watcher } from "../dom.js";
import { _ } from "../i18n.js";
import { chips } from "../money.js";
import { avatar } from "../scene/avatar.js";
import { computerMark } from "../scene/computers.js";
import { termsOf } from "../store.js";
import { openDialog } from "../views/controls.js";
import { toast } from "../views/notices.js";
import { placeText } from "../words.js";
import { CEREMONY_MS } from "./ceremony.js";
import { allRows } from "./rows.js";

const MOST_NAMED = 3;
/** The table waits longer than this. Frames that a slow link held up arrive together, and would cover the cards. */
const STEPS_FOR_THE_CARDS = 3;

/** @param {number} place @param {Placing[]} rows @param {number | undefined} viewer who is named first */
function step(place, rows, viewer) {
  const sharing = rows.filter((row) => row.place === place);
  if (!sharing.length) return null;
  sharing.sort((a, b) => Number(b.player === viewer) - Number(a.player === viewer));
  const named = sharing.slice(0, sharing.length > MOST_NAMED ? MOST_NAMED - 1 : MOST_NAMED);
  const people = named.map(({ nickname, colour, computer }) =>
    h(
      "span",
      { class: "placed" },
      avatar(nickname, colour, computer),
      h("span", { class: "who" }, nameOf(nickname)),
      computer && computerMark(nickname),
    ),
  );
  return h(
    "li",
    { class: `step step-${place} ${sharing.length > 1 ? "shared" : ""}` },
    ...people,
    sharing.length > named.length && h("small", {}, _("and {count} more", { count: sharing.length - named.length })),
    h("span", { class: "block" }, h("b", {}, place), _("{amount} chips", { amount: chips(sharing[0].chips) })),
  );
}

/** @param {State} state @param {Placing[]} rows */
function ownResult({ you }, rows) {
  const placed = rows.filter((row) => row.place);
  const place = you?.place?.place ?? placed.find(({ player }) => player === you?.player)?.place;
  const winners = placed.filter((row) => row.place === 1);
  if (place === 1) return winners.length > 1 ? _("You share first place!") : _("You won!");
  const finish =
    place && _("You finish {place}.", { place: placeText({ place, of: you?.place?.of ?? placed.length }) });
  const backed = winners.some(({ player }) => player === you?.backing) && _("You backed the winner!");
  return [finish, backed].filter(Boolean).join(" ");
}

/** At a result. @param {State} state */
const mayBeDecided = ({ party, standings, table }) =>
  party
    ? party.played >= party.hands || (party.still_in <= 1 && !party.rebuys_open)
    : (standings?.played ?? 0) + 1 >= table.tournament_rounds;

/** Hides the places, which would give away what the TV is about to tell. @param {boolean} secret */
const keepSecret = (secret) => document.body.classList.toggle("suspense", secret);

/** @param {App} app @returns {View} */
export function podiumView(app) {
  const [podium, changed, ended] = [dialog("#podium"), watcher(), watcher()];
  let [resultAt, timer, asked] = [Number.NEGATIVE_INFINITY, 0, 0];
  podium.addEventListener("opened", () => keepSecret(false));
  $("#play-again").addEventListener("click", () => app.awaits("host") || app.send("host", { action: "play_again" }));

  /** @param {State} state */
  async function draw(state) {
    const [{ standings, you }, asking] = [state, ++asked];
    if (!standings) return;
    /** @param {Placing[]} rows */
    const showSteps = (rows) => fill($("ol", podium), ...[1, 2, 3].map((place) => step(place, rows, you?.player)));
    showSteps(standings.rows);
    const sharedBeyondTheFrame = (standings.rows.at(-1)?.place ?? 4) <= 3;
    const rows = state.party && !sharedBeyondTheFrame ? standings.rows : await allRows(app.slug, standings);
    if (asking !== asked) return;
    if (rows && sharedBeyondTheFrame) showSteps(rows);
    setText($("#own-result"), rows || state.party ? ownResult(state, rows ?? standings.rows) : "");
  }

  return (state, frame) => {
    const { standings, table, you } = state;
    const finished = table.status === "finished";
    if (frame.type === "result") resultAt = performance.now();
    if (frame.type === "result" && table.screens > 0 && mayBeDecided(state)) keepSecret(true);
    else if (!finished && (state.round?.phase !== "result" || table.status !== "open")) keepSecret(false);
    const isOver = table.tournament_rounds > 0 && (finished || table.status === "closed");
    if ((changed(isOver && [standings, you?.player, you?.place]) || frame.type === "renamed") && isOver) draw(state);
    $("#play-again").hidden = !finished || !runsTable(state);
    if (!ended(finished)) return;
    clearTimeout(timer);
    const wait = resultAt + STEPS_FOR_THE_CARDS * termsOf(state).step_ms - performance.now();
    const onTv = finished && table.screens > 0 && frame.type === "table";
    if (onTv) toast(_("Look at the TV."));
    if (finished) timer = setTimeout(() => podium.open || openDialog("podium"), onTv ? CEREMONY_MS : Math.max(wait, 0));
    else podium.close();
  };
}
