/**
 * The exact odds for the cards left. They are asked for only while the panel is open.
 * @import {App} from "../client/app.js" @import {OddsFrame} from "../generated/frames.js" @import {State, View} from "../client/types.js"
 */

import { termsOf } from "../client/store.js";
import { NAMES, paysText, winsWhen } from "../game/words.js";
import { TRAITS } from "../generated/game.js";
import { $, dialog, fill, h, setText, watcher } from "../lib/dom.js";
import { percent } from "../lib/formats.js";
import { _ } from "../lib/i18n.js";

const ASK_AGAIN_MS = 3000;

/** Without odds the rows stay, so that the panel keeps its size. @param {State} state @param {OddsFrame | null} odds */
function drawRows(state, odds) {
  const terms = termsOf(state);
  const rows = ["player", "banker", "tie", ...terms.side_bets].map((spot) => {
    const found = odds?.spots[spot];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, NAMES[spot], h("small", {}, winsWhen(spot, terms))),
      h("td", {}, paysText(spot, terms)),
      h("td", {}, found ? percent(found.win, 2) : "…"),
      h("td", { class: found && found.edge < 0 && "up" }, found ? percent(found.edge, 2) : "…"),
    );
  });
  fill($("#odds tbody"), ...rows);
}

/** @param {App} app @returns {View} */
export function oddsView(app) {
  const [questionChanged, panelChanged] = [watcher(), watcher()];
  /** @type {OddsFrame | null} */
  let odds = null;
  let retry = 0;

  function ask() {
    retry = 0;
    if (odds || !dialog("#odds").open || !app.state || !TRAITS[termsOf(app.state).style].house_banked) return;
    app.socket.write({ type: "odds" });
    retry = setTimeout(ask, ASK_AGAIN_MS);
  }

  /** @param {State} state @param {OddsFrame | null} answer */
  function follow(state, answer) {
    const round = state.round?.id ?? null;
    // While the link is down the table may have moved on. Between shoes, its terms may change too.
    if (questionChanged(round, app.isOpen, round === null && state.table.terms)) {
      clearTimeout(retry);
      [odds, retry] = [null, 0];
    }
    if (answer?.round === round && app.isOpen) odds = answer;
    if (app.isOpen && !retry) ask();
    if (!panelChanged(odds, app.isOpen, termsOf(state))) return;
    drawRows(state, odds);
    const waiting = app.isOpen ? _("Working out the odds…") : _("Reconnecting…");
    setText(
      $("#odds-note"),
      odds ? _("Exact, for the {cards} cards not yet seen when this round opened.", odds) : waiting,
    );
  }

  $("#odds").addEventListener("opened", () => app.state && follow(app.state, null));
  return (state, frame) => {
    if (dialog("#odds").open) follow(state, frame.type === "odds" ? /** @type {OddsFrame} */ (frame) : null);
  };
}
