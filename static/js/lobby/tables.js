/** Keeps the lobby's tables and your balance up to date. @import {ListingFrame, LobbyFrame} from "../generated/frames.js" */

import { CHIP, chips } from "../game/money.js";
import { $, $$, setText } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { drawStoredRoad, hasHeading, writeClosed, writeFigures, writeHeading } from "./card.js";
import { openFeed } from "./feed.js";
import { steadily } from "./steady.js";

/** A tab that comes back into sight is live again in less than this, and need not say anything. */
const QUIET_RECONNECTION_MS = 1000;

const cards = () => new Map($$("#tables [data-slug]").map((card) => [card.dataset.slug ?? "", card]));

/** A new table goes last in its list, where it moves no other. @param {ListingFrame} listing */
function addCard(listing) {
  const blank = /** @type {HTMLTemplateElement} */ ($("#tables template")).content;
  const card = /** @type {HTMLElement} */ ($("li", blank).cloneNode(true));
  const section = $(listing.private ? "#private" : "#public");
  section.hidden = false;
  if (!listing.private) $("#no-tables").hidden = true;
  $("ul", section).append(card);
  writeFigures(card, listing);
  return card;
}

/** @param {LobbyFrame} frame */
function writeBalance({ player, balance }) {
  // In another tab, this browser may have signed out or become someone else.
  const sameVisitor = String(player ?? "") === $("#tables").dataset.player;
  for (const line of $$("#chips")) {
    line.toggleAttribute("data-unknown", !sameVisitor);
    if (sameVisitor)
      setText(
        line,
        ngettext(
          "You have {chips} chip. Choose a table.",
          "You have {chips} chips. Choose a table.",
          (balance ?? 0) / CHIP,
          { chips: chips(balance ?? 0) },
        ),
      );
  }
  return sameVisitor;
}

export function followTables() {
  /** @type {Map<string, ListingFrame>} */
  let listed = new Map();
  let [sameVisitor, notice] = [true, 0];
  const forbidden = () => (sameVisitor ? [] : $$("#private li").filter((card) => !listed.has(card.dataset.slug ?? "")));

  const arrange = steadily(() => {
    const shown = cards();
    for (const listing of listed.values()) writeHeading(shown.get(listing.slug) ?? addCard(listing), listing);
    for (const card of forbidden()) card.remove();
    $("#private").hidden = !$$("#private li").length;
  });

  function draw() {
    const shown = cards();
    for (const [slug, card] of shown) {
      const listing = listed.get(slug);
      if (listing) writeFigures(card, listing);
      else writeClosed(card);
    }
    const isArranged = [...listed].every(([slug, listing]) => {
      const card = shown.get(slug);
      return card && hasHeading(card, listing);
    });
    if (!isArranged || forbidden().length) arrange();
  }

  /** @param {boolean} stale */
  function markStale(stale) {
    if (stale === document.body.hasAttribute("data-stale")) return;
    document.body.toggleAttribute("data-stale", stale);
    clearTimeout(notice);
    setText($("#link-status"), "");
    if (stale) notice = setTimeout(() => setText($("#link-status"), _("Reconnecting…")), QUIET_RECONNECTION_MS);
  }

  for (const road of $$("#tables [data-roads]")) drawStoredRoad(road);
  openFeed(
    (frame) => {
      if (frame.type === "lobby") {
        listed = new Map(frame.tables.map((listing) => [listing.slug, listing]));
        sameVisitor = writeBalance(frame);
      } else if (frame.type === "listing") listed.set(frame.slug, frame);
      else return;
      draw();
      markStale(false);
    },
    () => markStale(true),
  );
}
