"""Pledges before the lock, reveals after it, and the draw that they fix."""

from itertools import islice

from table.game.context import GameContext
from table.game.refusals import Refusal
from table.game.state import MissedSeeds, Phase, Pledge, RoundState, TableState
from table.rules import fairness
from table.rules.coup import MOST_CARDS

REVEAL_WAIT_MS = 1500
OPEN_BETS_STEPS = 3
MOST_STAKELESS_PLEDGES = 4
MISSES_TO_BE_BARRED = 3
BARRED_ROUNDS = 10
MOST_REMEMBERED = 500  # players whose last seed went missing; more than can be barred at once


def check_room(context: GameContext, player: int) -> None:
    """Keeps the places for people who have something at stake, and whose seeds arrive."""
    pledgers = {entry.player for entry in context.play.pledges}
    if player in pledgers:
        return
    if context.state.missed_seeds.get(player, MissedSeeds()).barred_rounds:
        raise Refusal("pledges_full", "Your last three seeds went missing, so your pledges wait for ten rounds.")
    if context.play.terms.traits.seated or context.books.stakers({player}):  # where there are seats, only they pledge
        return
    if len(pledgers - context.books.stakers(pledgers)) >= MOST_STAKELESS_PLEDGES:
        raise Refusal("pledges_full", "The pledges that are left are for people with a stake.")


def pledge(play: RoundState, player: int, pledged: str) -> None:
    if any(entry.player == player for entry in play.pledges):
        raise Refusal("already_pledged")
    if any(entry.pledge == pledged for entry in play.pledges):
        raise Refusal("pledge_copied")
    if len(play.pledges) >= fairness.MOST_PLEDGES:
        raise Refusal("pledges_full")
    play.pledges.append(Pledge(player, pledged))
    play.pledges.sort(key=lambda entry: entry.pledge)


def reveal(context: GameContext, player: int, round_id: int, seed: str) -> None:
    play = context.state.play
    if not play or play.id != round_id or play.phase not in (Phase.BETTING, Phase.LOCKED):
        raise Refusal("reveal_late")
    if play.phase is Phase.BETTING:
        raise Refusal("reveal_early")
    entry = next((entry for entry in play.pledges if entry.player == player), None)
    if not entry or entry.pledge != fairness.pledge_of(play.commitment, seed):
        raise Refusal("wrong_seed")
    entry.seed = seed
    if all(other.seed for other in play.pledges):
        await_seeds(context)


def await_seeds(context: GameContext) -> None:
    """The pause at the lock lasts one step, or long enough to read sealed bets, and longer only for a missing seed."""
    play = context.play
    context.state.due = play.locked_at + play.terms.step_ms * (OPEN_BETS_STEPS if play.terms.sealed else 1)
    if not all(entry.seed for entry in play.pledges):
        context.state.due = max(context.state.due, context.now + REVEAL_WAIT_MS)


def count_missing(state: TableState, play: RoundState) -> None:
    """At the end of every round."""
    for missed in state.missed_seeds.values():
        missed.barred_rounds = max(missed.barred_rounds - 1, 0)
    for entry in play.pledges:
        state.pledged_seeds += 1
        in_a_row = state.missed_seeds.pop(entry.player, MissedSeeds()).in_a_row + 1
        if not entry.seed:
            state.missing_seeds += 1
            barred_rounds = BARRED_ROUNDS if in_a_row >= MISSES_TO_BE_BARRED else 0
            state.missed_seeds[entry.player] = MissedSeeds(in_a_row, barred_rounds)
    state.missed_seeds = dict(list(state.missed_seeds.items())[-MOST_REMEMBERED:])


def fix(play: RoundState) -> None:
    key = fairness.key_of(play.commitment, play.house_seed, [(entry.pledge, entry.seed) for entry in play.pledges])
    play.undealt = [str(card) for card in islice(fairness.draw(key, play.remaining), MOST_CARDS)]
    play.phase = Phase.DEALING
