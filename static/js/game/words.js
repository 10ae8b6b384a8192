/** The names of spots, cards, places and odds. @import {Terms} from "../client/types.js" */

import { FIRST_ODDS, SPOT_NAMES, WINS_WHEN } from "../generated/game.js";
import { isolated } from "../lib/dom.js";
import { inSentence, LANGUAGE, numberText } from "../lib/formats.js";
import { _, ngettext } from "../lib/i18n.js";
import { CHIP, chips, shortChips } from "./money.js";

/** @type {Record<string, string>} */
export const NAMES = SPOT_NAMES;

/** @type {Record<string, string>} */
export const LETTERS = { player: _("P"), banker: _("B"), tie: _("T") };

/** An amount for a tag: exact, unless it is long and rounding shortens it. @param {number} amount */
export function briefChips(amount) {
  const [exact, rounded] = [chips(amount), shortChips(amount)];
  return exact.length <= Math.max(5, rounded.length) ? exact : rounded;
}

const ordinalRules = new Intl.PluralRules(LANGUAGE, { type: "ordinal" });

/** @param {number} place */
export function ordinal(place) {
  /** @type {Record<string, string>} */
  const forms = { one: _("{place}st", { place }), two: _("{place}nd", { place }), few: _("{place}rd", { place }) };
  return forms[ordinalRules.select(place)] ?? _("{place}th", { place });
}

/** "14th of 40". @param {{place: number | null, of: number}} standing */
export const placeText = ({ place, of }) => _("{place} of {count}", { place: place ? ordinal(place) : "–", count: of });

/** @param {number[]} tiers in hundredths to 1 */
const oddsText = (tiers) =>
  `${[...new Set([Math.min(...tiers), Math.max(...tiers)])].map((odds) => numberText(odds / 100)).join("–")}:1`;

/** @param {string} spot @param {Terms} terms */
export function paysText(spot, { commission, tie_pays, odds }) {
  if (spot === "tie") return `${tie_pays}:1`;
  if (spot !== "banker") return oddsText(odds?.[spot] ?? FIRST_ODDS[spot] ?? [100]);
  if (commission === "commission") return oddsText([95]);
  return commission === "ez" ? _("1:1, {spot} pushes", { spot: NAMES.dragon_7 }) : _("1:1, half on 6");
}

/** What wins a side bet, at this table's odds. @param {string} spot @param {Terms} terms @returns {string | undefined} */
export const winsWhen = (spot, { odds }) =>
  WINS_WHEN[spot]?.replace("{tiers}", inSentence((odds?.[spot] ?? FIRST_ODDS[spot]).map((tier) => oddsText([tier]))));

/** @type {Record<string, string>} */
const RANKS = { A: _("an ace"), 8: _("an 8"), T: _("a 10"), J: _("a jack"), Q: _("a queen"), K: _("a king") };
/** @type {Record<string, string>} */
const SUITS = { c: _("clubs"), d: _("diamonds"), h: _("hearts"), s: _("spades") };

/** @param {string} rank */
export const rankName = (rank) => RANKS[rank] ?? _("a {rank}", { rank });

/** @param {string} card */
export const cardName = (card) => _("{rank} of {suit}", { rank: rankName(card[0]), suit: SUITS[card[1]] });

/** What earned a place on the podium: chips or, for someone who missed an evening's final, points. @param {{chips: number, points: number, finalist?: boolean}} row */
export const worthText = (row) =>
  row.finalist === false
    ? ngettext("{count} point", "{count} points", row.points)
    : ngettext("{amount} chip", "{amount} chips", row.chips / CHIP, { amount: chips(row.chips) });

/** "Ann, Ben, and 3 others". @param {{nickname: string}[]} people @param {number} most to name @param {number} [count] of them all */
export function listed(people, most, count = people.length) {
  const names = people.slice(0, most).map(({ nickname }) => isolated(nickname));
  const others = count - names.length;
  return inSentence(others ? [...names, ngettext("{count} other", "{count} others", others)] : names);
}
