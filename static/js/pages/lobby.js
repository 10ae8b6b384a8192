/** The lobby: small roads, kept up to date, the ways in, and the offer of a lesson. */

import { cardSvg, face } from "../art/cards.js";
import { drawRoad } from "../art/roads.js";
import { $, $$, fill } from "../dom.js";
import { _ } from "../i18n.js";
import { keepFresh } from "../refresh.js";
import { closeOffer, isOffered } from "../school/offered.js";

/** After this long with no answer, another tap is a retry and not half of a double tap. */
const PATIENCE_MS = 8000;

function drawAll() {
  for (const box of $$("[data-roads]")) drawRoad(box, JSON.parse(box.dataset.roads ?? "{}"));
}
fill($("#nine"), cardSvg(face("Ks")), cardSvg(face("9h")));
drawAll();
keepFresh(4000, drawAll);

// A second request would drop the first one's cookie, and then find the nickname taken.
const form = $("#play");
let waiting = 0;
function stopWaiting() {
  clearTimeout(waiting);
  form.removeAttribute("aria-busy");
}
form.addEventListener("submit", (event) => {
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  waiting = setTimeout(stopWaiting, PATIENCE_MS);
});

// A game that is tapped before there is a nickname is remembered, so that Enter then starts it.
const [nickname, go] = /** @type {[HTMLInputElement?, HTMLButtonElement?]} */ (
  $$(".join :is([name=nickname], button)")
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
addEventListener("pageshow", ({ persisted }) => persisted && [stopWaiting(), showOffer()]);
