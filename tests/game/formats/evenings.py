"""Whole evenings on the real game, with books in memory: python -m tests.game.formats.evenings COUNT [SEED]"""

import random
import sys
from collections import Counter
from math import sqrt
from statistics import fmean, median, stdev
from typing import NamedTuple

from table.game import betting, computer, flow, gate
from table.game.computer.seat import SeatView
from table.game.formats.base import Next, Plan
from table.game.formats.evening.format import WholeEvening
from table.game.formats.party import scoring
from table.game.state import EveningStage, Person, TableState
from table.game.styles import STYLES
from table.game.terms import Terms
from table.rules.bets import CHIP
from tests.game.formats.tournaments import STACK, Unheard
from tests.support.memory_books import MemoryBooks

TEAM_SIZES = (3, 8, 15, 25, 29)
# Guests who stake a random share of their chips, between these two, on either hand.
SHARES = {"careful": (0, 0.15), "bold": (0.15, 0.6), "all in": (1, 1)}
# How likely each way is. The rest are the computer players' ways.
MIX = {"careful": 25, "bold": 20, "all in": 5, "steady": 10, "road": 10, "doubler": 10, "longshot": 5, "tactician": 15}


class Night(NamedTuple):
    heats: int
    minutes: float
    could_bet: float  # of all guests' hands
    could_bet_in_heats: float
    longest_wait_s: float  # from the end of one betting window of a guest's to the start of their next, in the heats
    final_wait_s: float  # the longest from a guest's last window to the podium
    winning_teams: list[int]


class FullRoom:
    """Everyone stays all evening."""

    def __init__(self, teams):
        self._teams = teams

    def staying(self):
        return self._teams

    def present(self):
        return list(self._teams)

    playing = present

    def waits_to_play(self):
        return True

    def keep_heat(self, number, last_round, rows):
        """Only the state's scores are wanted."""


def _stakes(dice, way, context, game, player):
    chips = context.books.balance_of(player)
    rivals = gate.rivals(context.state.party, player) if way == "tactician" else ()
    seat = SeatView(game, player, STACK, chips, {}, context.last.get(player), rivals=rivals)
    if way not in SHARES:
        return computer.next_move(way, seat).stakes
    return {dice.choice(("player", "banker")): seat.afford(round(chips // CHIP * dice.uniform(*SHARES[way])) * CHIP)}


def play(dice, sizes=TEAM_SIZES, minutes=60):
    """At the standard pace, with every betting window run out."""
    room = FullRoom(dict(enumerate((team for team, size in enumerate(sizes) for _ in range(size)), start=1)))
    ways = {player: dice.choices(list(MIX), list(MIX.values()))[0] for player in room.present()}
    state, evening = TableState(), WholeEvening(Plan(stack=STACK, minutes=minutes))
    context = Unheard(state, evening, MemoryBooks(state), 0)
    context.last, last_window, longest, hands, bets = {}, dict.fromkeys(ways, 0), 0, Counter(), Counter()
    for player in ways:
        context.books.open_account(Person(player, str(player)), STACK)
    evening.start(context, evening.terms(Terms(), state), room)
    while (step := evening.between_hands(context, STYLES["mini"], evening.terms(Terms(), state), room)) is not Next.END:
        if step is not Next.HAND:
            context.now = max(state.due, state.evening.break_ends_at)
            continue
        if not state.shoe or state.shoe.finished:
            flow.start_shoe(context, Terms(), dice.randbytes(16).hex(), 1, dice.randbytes(32).hex())
            context.now = state.due
        hands[stage := state.evening.stage] += 1
        flow.open_round(context, evening.terms(Terms(), state), hands.total(), dice.randbytes(32).hex(), None)
        game = gate.public(state)
        for player in state.party.still_in:
            stakes = _stakes(dice, ways[player], context, game, player)
            betting.bet(context, context.books.people[player], hands.total(), stakes)
            bets[stage] += 1
            longest, last_window[player] = max(longest, context.now - last_window[player]), state.due
        while state.live_play:
            context.now = state.due
            flow.advance(context)
        context.now = state.due
    return Night(
        heats=state.evening.heat,
        minutes=context.now / 60_000,
        could_bet=bets.total() / hands.total() / len(ways),
        could_bet_in_heats=bets[EveningStage.HEAT] / hands[EveningStage.HEAT] / len(ways),
        longest_wait_s=longest / 1000,
        final_wait_s=(context.now - min(last_window.values())) / 1000,
        winning_teams=[team for team, place in scoring.ranked(state.evening.team_scores).items() if place == 1],
    )


def _share(values):
    """With its 95% interval."""
    return f"{fmean(values):.1%} ± {196 * stdev(values) / sqrt(len(values)):.1f}"


def report(nights):
    print(f"{len(nights):,} evenings of {sum(TEAM_SIZES)} guests")
    print("Could bet in", _share([night.could_bet for night in nights]), "of all hands")
    print("Could bet in", _share([night.could_bet_in_heats for night in nights]), "of the heats' hands")
    for name in ("heats", "minutes", "longest_wait_s", "final_wait_s"):
        values = [getattr(night, name) for night in nights]
        print(f"{name}: median {median(values):.1f}, from {min(values):.1f} to {max(values):.1f}")
    for team, size in enumerate(TEAM_SIZES):
        wins = [(team in night.winning_teams) / len(night.winning_teams) for night in nights]
        print(f"The team of {size} won", _share(wins))


if __name__ == "__main__":
    seeded = random.Random(int(sys.argv[2]) if sys.argv[2:] else 1)
    report([play(seeded) for _ in range(int(sys.argv[1]))])
