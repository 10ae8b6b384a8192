/** The lobby: the tables, kept up to date, the ways in, and the offer of a lesson. */

import { cardSvg, face } from "../art/cards.js";
import { $, $$, fill } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { followTables } from "../lobby/tables.js";
import { closeOffer, isOffered } from "../school/offered.js";

fill($("#nine"), cardSvg(face("Ks")), cardSvg(face("9h")));
followTables();

// A game that is tapped before there is a nickname is remembered, so that Enter then starts it.
const [nickname, go] = /** @type {[HTMLInputElement?, HTMLButtonElement?]} */ (
  $$(".join :is([name=nickname], [formaction])")
);
for (const game of /** @type {HTMLButtonElement[]} */ ($$(".games button"))) {
  game.addEventListener("click", (event) => {
    if (!nickname || !go || nickname.value.trim()) return;
    event.preventDefault();
    Object.assign(go, { name: game.name, value: game.value, textContent: _("Play") });
    go.removeAttribute("formaction");
    go.classList.add("primary");
    nickname.placeholder = _("First, a nickname");
    nickname.focus();
  });
}

function showOffer() {
  $("#first-visit").hidden = !isOffered();
}
$("#first-visit button").addEventListener("click", () => [closeOffer(), showOffer(), $("#learning a").focus()]);
showOffer();
// Back can restore this page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && showOffer());
