/** The event's name, how far it has come, and what the page's look depends on. @import {Show} from "./show.js" @import {State, View} from "../client/types.js" */

import { isLive, termsOf } from "../client/store.js";
import { nextGameWords } from "../game/club.js";
import { finalTime, isBeforeFinal, isInBreak } from "../game/evening.js";
import { chips } from "../game/money.js";
import { isDeciding } from "../game/occasions.js";
import { tableName } from "../game/table-names.js";
import { $, $$, fill, h, setText, watcher } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

const MOST_PIPS = 24;

/** @param {State} state */
const handOf = (state) => Math.max((state.party?.played ?? 0) + Number(isLive(state)), 1);

/** @param {State} state */
function progress(state) {
  const [{ party, table, standings }, terms] = [state, termsOf(state)];
  if (table.status === "finished") return nextGameWords(state);
  if (isInBreak(state)) return finalTime(state);
  if (party) {
    const values = {
      hand: handOf(state),
      hands: party.hands,
      minimum: chips(state.round && party.played ? terms.minimum : party.minimum),
    };
    if (party.stage === "play_off" || values.hand > party.hands) return _("Play-off · minimum {minimum}", values);
    return _("Hand {hand} of {hands} · minimum {minimum}", values);
  }
  if (table.format_traits.has_field) return "";
  if (table.format_traits.ends)
    return _("{played} of {rounds} played", { played: standings?.played ?? 0, rounds: table.tournament_rounds });
  return _("{minimum} to {maximum}", { minimum: chips(terms.minimum), maximum: chips(terms.maximum) });
}

/** A mark for each hand, with the final's set apart. @param {State} state */
function pips(state) {
  const { evening } = state;
  if (evening) {
    const heats = Array.from({ length: evening.heats > MOST_PIPS ? 0 : evening.heats }, (_empty, at) =>
      h("i", { class: at < evening.heat && "played" }),
    );
    return [...heats, h("b", { class: !isBeforeFinal(state) && "played" }, "★")];
  }
  const { hands = 0, final_from = 0 } = state.party ?? {};
  return Array.from({ length: hands > MOST_PIPS ? 0 : hands }, (_empty, at) =>
    h("i", { class: `${at < handOf(state) ? "played" : ""} ${at >= final_from ? "final" : ""}` }),
  );
}

/** The event's name is set smaller, and on two lines, rather than cut short. */
function fitNames() {
  for (const name of $$(".event")) {
    for (let size = 100; size >= 30; size -= 5) {
      name.style.setProperty("--fit", String(size / 100));
      if (name.scrollHeight <= name.clientHeight + 1 && name.scrollWidth <= name.clientWidth) break;
    }
  }
}

/** @param {Show} show @returns {View} */
export function headingView(show) {
  const changed = watcher();
  return (state) => {
    const { table, round } = state;
    const looks = { act: show.act, cue: show.cue ?? "", phase: round?.phase ?? "none", status: table.status };
    const [words, deciding] = [progress(state), isDeciding(state)];
    if (!changed(looks, words, deciding, table.name, table.logo, state.evening?.heats)) return;
    for (const logo of $$(".logo")) {
      logo.hidden = !table.logo;
      if (table.logo) logo.setAttribute("src", table.logo);
    }
    Object.assign(document.body.dataset, looks);
    document.body.toggleAttribute("data-deciding", deciding);
    setText($("#table-details"), words);
    fill($("#pips"), ...(words && table.status !== "finished" ? pips(state) : [])).classList.toggle(
      "heats",
      Boolean(state.evening),
    );
    for (const name of $$(".event")) setText(name, tableName(table));
    fitNames();
  };
}
