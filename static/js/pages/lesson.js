/** The first lesson. Nothing is timed: each part waits for the learner. @import {Question} from "../school/questions.js" @import {Child} from "../lib/dom.js" @import {Round} from "../client/types.js" */

import "../lib/double-taps.js";
import { shownCards } from "../game/rules.js";
import { $, $$, fill, h, setText } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/memory.js";
import { AFTER_TAP_MS, settle } from "../lib/settle.js";
import { NEXT, pick, verdictOn } from "../school/answers.js";
import { cellsFor, light } from "../school/cells.js";
import { handsInWords } from "../school/cloth.js";
import { closeOffer } from "../school/offered.js";
import { askBanker, askPlayer, askTotal, askWinner, spotOption } from "../school/questions.js";
import { SET_HANDS } from "../school/set-hands.js";
import { SetTable } from "../school/set-table.js";

const SPOTS = ["player", "tie", "banker"];
const chart = $("#lesson-chart");
const table = new SetTable(JSON.parse($(".felt").dataset.terms ?? "{}"), (spot) => {
  if (table.state?.round?.phase === "betting") $$(`#answers [value="${spot}"]`)[0]?.click();
});
let backed = "";

function shown() {
  const round = /** @type {Round} */ (table.state?.round);
  return { player: shownCards(round, "player"), banker: shownCards(round, "banker") };
}

/** @param {Child[]} words */
const say = (...words) => fill($("#words"), ...words.flatMap((part) => [part, " "]));

/** @param {Child[]} words */
async function tell(...words) {
  say(...words);
  await pick(NEXT);
}

/** @param {string} teaching @param {Question} question */
async function ask(teaching, question) {
  const cards = h("span", { class: "unseen" }, handsInWords(shown(), question.counted ?? false));
  say(teaching, cards, h("b", {}, question.prompt));
  const given = await pick(question.options);
  document.body.classList.remove("counting");
  if (question.cell) light(chart, cellsFor(question.hands.player, question.hands.banker));
  await tell(verdictOn(question, given), question.rule);
}

/** @param {number} number of the hand, from 1 @param {string} teaching */
async function bet(number, teaching) {
  setText($("#tally"), _("Hand {number} of {hands}", { number, hands: SET_HANDS.length }));
  table.open(SET_HANDS[number - 1]);
  say(teaching, h("b", {}, _("Place a pretend bet.")));
  backed = await pick(SPOTS.map(spotOption));
  say(teaching);
  await table.deal(backed);
}

/** @param {string} teaching */
async function result(teaching) {
  const winner = table.settle();
  const lost = winner === "tie" ? _("Your bet would be returned.") : _("Your bet would lose.");
  await tell(h("b", {}, winner === backed ? _("Your bet would win.") : lost), teaching);
}

async function countingAndANatural() {
  await bet(
    1,
    _("Two hands are dealt, called Player and Banker. Neither is yours: everyone bets on which will come closer to 9."),
  );
  document.body.classList.add("counting");
  await table.turn("player", 0, 1);
  const options = ["5", "8", "15"].map((label) => ({ value: label, label }));
  await ask(_("Cards from 2 to 9 count their number. Add them up, and keep only the last digit."), {
    ...askTotal(shown()),
    options,
  });
  await table.turn("banker", 0, 1);
  await tell(
    _("Tens and pictures count 0, so a king and a 9 make 9."),
    _("An 8 or 9 on two cards is a natural. It ends the hand at once, and nobody draws."),
  );
  await result(_("Everyone bet on the same two hands, so all who chose Banker win together, 1:1 less 5% commission."));
}

async function playersRule() {
  await bet(2, _("With no natural, a hand may get a third card. Nobody chooses: fixed rules decide."));
  await table.turn("player", 0, 1);
  await table.turn("banker", 0, 1);
  await ask(
    _("An ace counts 1. Player goes first, drawing a third card on 0 to 5 and standing on 6 or 7."),
    askPlayer(shown()),
  );
  await ask(_("When Player stands, Banker follows the same rule: draw on 0 to 5."), askBanker(shown()));
  await table.turn("banker", 2);
  await ask(_("A 10 adds nothing, and no hand gets a fourth card."), askWinner(shown()));
  await result(_("A winning bet on Player pays 1:1."));
}

async function bankersRule() {
  await bet(3, _("The last rule: what Banker does after Player has drawn."));
  await table.turn("player", 0, 1);
  await table.turn("banker", 0, 1);
  await ask(_("Neither hand has a natural, so Player goes first."), askPlayer(shown()));
  await table.turn("player", 2);
  light(chart, cellsFor(shown().player, shown().banker).slice(1, 2));
  chart.hidden = false;
  await ask(
    _(
      "Now Banker's move depends on Player's third card. Find Banker's 6 down the side, and that card, a 7, along the top.",
    ),
    askBanker(shown()),
  );
  chart.hidden = true;
  await table.turn("banker", 2);
  await result(_("Equal totals are a tie. Tie pays 8:1, and bets on Player and Banker are returned."));
}

closeOffer();
const parts = [countingAndANatural, playersRule, bankersRule];
// The address counts the hands that are done, so a reload goes on from there and a new visit starts afresh.
const doneBefore = Number(location.hash.match(/^#done-(\d)$/)?.[1] ?? 0);
for (let done = doneBefore; done < parts.length; done++) {
  await parts[done]();
  history.replaceState(null, "", `#done-${done + 1}`);
}

const keep = /** @type {HTMLInputElement} */ ($("#keep-guide"));
if (doneBefore >= parts.length) keep.checked = recall("guide", true);
keep.addEventListener("change", () => remember("guide", keep.checked));
remember("guide", keep.checked);
say(h("b", {}, _("That is the whole game.")), _("The dealer applies the rules: you only choose a bet."));
$("#answers").hidden = true;
$("#onward").hidden = false;
settle($("#onward"), AFTER_TAP_MS);
$("#onward .primary").focus();
