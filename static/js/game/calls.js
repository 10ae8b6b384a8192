/** Puts the dealer's calls into words: a line, and a reason under it. @import {Frame} from "../client/types.js" */

import { isolated } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { chips } from "./money.js";
import { NAMES, rankName } from "./words.js";

/** @typedef {[string, string?]} Words */

/** @param {Frame} why */
export function bankerRule({ banker, third }) {
  if (third === null) {
    return banker <= 5 ? _("Player stood, so Banker draws on 0 to 5.") : _("Player stood, so Banker stands on 6 or 7.");
  }
  if (banker <= 2) return _("Banker always draws on 0 to 2.");
  if (banker === 3) return _("Banker on 3 draws unless Player's third card is an 8.");
  if (banker === 7) return _("Banker always stands on 7.");
  return _("Banker on {banker} draws only against a third card of {from} to 7.", { banker, from: 2 * banker - 6 });
}

/** @param {Frame} call @returns {Words} */
function card({ hand, rank, third, total, why }) {
  const values = { hand: NAMES[hand], card: rankName(rank), total };
  const shown = third ? _("{hand} draws {card}.", values) : _("{hand} shows {card}.", values);
  if (!why) return [shown, total === null ? "" : _("{hand} has {total}.", values)];
  if (why.code === "natural") {
    const best = Math.max(why.player, why.banker);
    return [_("Natural {total}!", { total: best }), _("An 8 or 9 on two cards ends the hand: nobody draws.")];
  }
  if (why.code === "player_draws") {
    return [_("Player has {player} and draws.", why), _("Player draws on 0 to 5. Banker has {banker}.", why)];
  }
  const lead = third ? shown : _("Player stands on {player}.", why);
  return [`${lead} ${why.code === "banker_draws" ? _("Banker draws.") : _("Banker stands.")}`, bankerRule(why)];
}

/** @param {Frame} call @returns {Words} */
function result({ winner, player_total, banker_total, natural, bank, cut }) {
  const totals = { high: Math.max(player_total, banker_total), low: Math.min(player_total, banker_total) };
  if (winner === "tie") {
    const returned = bank === undefined ? _("Bets on Player and Banker are returned.") : _("All bets are returned.");
    return [_("Tie at {high}.", totals), returned];
  }
  const line = _("{hand} wins, {high} over {low}.", { hand: NAMES[winner], ...totals });
  if (bank === undefined) return [line, natural ? _("A natural.") : ""];
  if (winner === "player") return [line, _("The bank pays every bet against it, and someone else may be the banker.")];
  return [
    line,
    _("The bank wins the bets, and grows to {bank} after a commission of {cut}.", {
      bank: chips(bank),
      cut: chips(cut),
    }),
  ];
}

/** @type {Record<string, (call: Frame) => Words>} */
const CALLS = {
  card,
  result,
  new_shoe: (c) => [
    _("A new shoe."),
    _("The dealer shows {card} and burns {burned}.", { ...c, card: rankName(c.rank) }),
  ],
  place_bets: (c) => [_("Place your bets."), c.last_hand ? _("The cut card is out.") : ""],
  no_more_bets: () => [_("No more bets.")],
  face_down: () => [_("Cards face down.")],
  squeeze: (c) => [_("{nickname} holds the {hand} cards.", { ...c, hand: NAMES[c.hand] })],
  dealer_turns: () => [_("The dealer turns the cards.")],
  dealer_takes_over: () => [_("The dealer takes over from the host.")],
  cancelled: (c) => [
    c.reason === "operator" ? _("This round is cancelled.") : _("Nobody bet this time."),
    _("All stakes are returned."),
  ],
  need_players: () => [_("Waiting for players."), _("Chemin de Fer needs at least two people seated.")],
  new_coup: (c) => [_("A new hand."), c.last_hand ? _("The cut card is out.") : ""],
  ask_fresh: (c) => [
    _("{nickname} may be the banker.", c),
    _("The banker puts up chips, and everyone else bets against them."),
  ],
  ask_take_over: (c) => [
    _("{nickname} may be the next banker.", c),
    _("That takes the same {amount} that the last one left with.", c),
  ],
  ask_continue: (c) => [_("{nickname} has a bank of {amount}.", c), _("They may risk it all again, or keep it.")],
  ask_cover: (c) => [_("{nickname} may bet against the bank.", c), _("{amount} of the bank is not matched yet.", c)],
  ask_banco: (c) => [
    _("Banco, {nickname}?", c),
    _("Banco is a bet against the whole bank of {amount}, in place of everyone else's.", c),
  ],
  bank_staked: (c) => [_("{nickname} is the banker, with {amount}.", c)],
  bank_goes_on: (c) => [_("{nickname} risks the bank of {amount} again.", c)],
  bank_taken_out: (c) => [_("{nickname} keeps {amount}, and gives up the bank.", c)],
  covers: (c) => [_("{nickname} bets {amount} against the bank.", c)],
  banco: (c) => [_("Banco! {nickname} takes on all {amount}.", c), _("Any other bets are returned.")],
  passes: (c) => [_("{nickname} passes.", c)],
  punter_named: (c) => [
    _("{nickname} plays the Player hand.", c),
    _("The highest bettor plays it for everyone who bet against the bank."),
  ],
  ask_punter: (c) => [
    _("{nickname}: a third card?", c),
    _("Player must draw on 0 to 4 and stand on 6 or 7, and may choose on 5."),
  ],
  ask_banker: (c) => [
    _("{nickname}: a third card?", c),
    _("The banker chooses without seeing Player's first two cards."),
  ],
  chose_draw: (c) => [_("{nickname} takes a card.", c)],
  chose_stand: (c) => [_("{nickname} stands.", c)],
  bound_to_draw: (c) => [_("Banker draws."), bankerRule(c)],
  bound_to_stand: (c) => [_("Banker stands."), bankerRule(c)],
  tournament_starts: (c) => [_("The tournament begins!"), _("{count} players, and the most chips wins.", c)],
  heat_starts: (c) => [_("Heat {count}", c), _("Everyone has fresh chips. The better your place, the more points.")],
  heat_over: (c) => [_("Heat {count} is over.", c)],
  tournament_final: (c) => [_("The final!"), _("{count} play for first place.", c)],
  tournament_play_off: (c) => [_("A play-off!"), _("{count} are level for first, and play one more hand.", c)],
  tournament_over: () => [_("The tournament is over.")],
};

/** What is said instead when the clock made the choice. @type {Record<string, (call: Frame) => string>} */
const FORCED = {
  passes: () => _("That counts as a pass."),
  bank_taken_out: (c) => _("They keep the bank of {amount}.", c),
  chose_draw: () => _("By the fixed rules, the hand draws."),
  chose_stand: () => _("By the fixed rules, the hand stands."),
};

/** What is said instead to the one who is asked. @type {Record<string, (call: Frame) => Words>} */
const QUESTIONS = {
  ask_fresh: () => [_("Will you be the banker?"), _("Put up chips, and the others bet against you. Or pass.")],
  ask_take_over: (c) => [
    _("Will you be the next banker?"),
    _("Put up {amount}, and the others bet against you. Or pass.", c),
  ],
  ask_continue: (c) => [
    _("Your bank is {amount}. Risk it again?", c),
    _("Or keep the chips, and someone else may be the banker."),
  ],
  ask_cover: (c) => [
    _("Will you bet against the bank?"),
    _("Up to {amount}, doubled if Player wins. Banco bets against the whole bank.", c),
  ],
  ask_banco: (c) => [
    _("Will you take on the whole bank alone?"),
    _("That is called banco. You bet {amount}, and the other bets go back.", c),
  ],
  ask_punter: () => [
    _("You play Player. A third card?"),
    _("Closest to 9 wins. You must draw on 0 to 4 and stand on 6 or 7. On 5, you choose."),
  ],
  ask_banker: () => [
    _("You play Banker. A third card?"),
    _("Closest to 9 wins. Player's first two cards stay hidden until you have chosen."),
  ],
};

/** @param {Frame} call */
const spelledOut = (call) => ({ ...call, amount: chips(call.amount ?? 0), nickname: isolated(call.nickname ?? "") });

/** @param {Frame} call one that asks the viewer */
export const questionWords = (call) => QUESTIONS[call.code](spelledOut(call));

/** @param {Frame | null} call @returns {Words} */
export function callWords(call) {
  if (!call) return [""];
  const said = spelledOut(call);
  if (call.timed_out && call.code in FORCED) return [_("{nickname} ran out of time.", said), FORCED[call.code](said)];
  return CALLS[call.code]?.(said) ?? [""];
}
