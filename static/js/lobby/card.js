/** One table's card in the lobby. @import {ListingFrame} from "../generated/frames.js" */

import { drawRoad } from "../art/roads.js";
import { $, $$, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** What may change the card's size. @param {HTMLElement} card @param {ListingFrame} listing */
export function writeHeading(card, { slug, name, about }) {
  card.dataset.slug = slug;
  setText($("h3", card), name);
  setText($(".about", card), about);
}

/** @param {HTMLElement} card @param {ListingFrame} listing */
export const hasHeading = (card, { name, about }) =>
  $("h3", card).textContent === name && $(".about", card).textContent === about;

/** What never changes its size. @param {HTMLElement} card @param {ListingFrame} listing */
export function writeFigures(card, { slug, paused, players, spectators, big, opening_ties }) {
  $("a", card).setAttribute("href", `/t/${slug}/`);
  setText($(".notice", card), paused ? _("Paused") : "");
  setText($(".heads", card), _("{players} playing · {spectators} watching", { players, spectators }));
  for (const [index, place] of $$(".places i", card).entries()) {
    if (index < players) place.dataset.colour = String(index + 1);
    else delete place.dataset.colour;
  }
  const [road, roads] = [$(".road", card), JSON.stringify({ big, opening_ties })];
  road.hidden = !big.length && !opening_ties;
  $(".fresh", card).hidden = !road.hidden;
  if (road.dataset.roads === roads) return;
  road.dataset.roads = roads;
  drawStoredRoad(road);
}

/** @param {HTMLElement} road */
export const drawStoredRoad = (road) => drawRoad(road, JSON.parse(road.dataset.roads ?? "{}"));

/** It keeps its place, so that its neighbours do too. @param {HTMLElement} card */
export function writeClosed(card) {
  $("a", card).removeAttribute("href");
  setText($(".notice", card), _("Closed"));
}
