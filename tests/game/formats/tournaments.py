"""Party tournaments among computer players, on the real game: python -m tests.game.formats.tournaments COUNT"""

import random
import sys
from collections import Counter

from table.game import betting, computer, flow, gate
from table.game.computer.seat import SeatView
from table.game.context import GameContext
from table.game.formats.base import Plan
from table.game.formats.party import course, places, schedule
from table.game.formats.party.format import PartyTournament
from table.game.frames import parts
from table.game.state import PartyStage, Person, TableState
from table.game.terms import Terms
from tests.support.memory_books import MemoryBooks

STACK = 100_000


class Unheard(GameContext):
    def emit(self, step, call=None, private=None):
        """Nobody is watching, and encoding frames would take most of the time."""
        for player, told in (private or {}).items() if step.__struct_config__.tag == "result" else ():
            self.last[player] = parts.Settlement(told.round, told.stakes, told.returns, told.staked, told.returned)


def winners(dice, ways, hands):
    state = TableState()
    context = Unheard(state, PartyTournament(Plan(hands, 0, STACK)), MemoryBooks(state), 0)
    context.last, field = {}, dict(enumerate(ways, start=1))
    for player in field:
        context.books.open_account(Person(player, str(player), computer=True), STACK)
    course.start(context, list(field), hands, STACK, rebuys=False)
    flow.start_shoe(context, Terms(), dice.randbytes(16).hex(), 1, dice.randbytes(32).hex())
    party = state.party
    while course.move_on(context, party, 0) or party.stage is not PartyStage.OVER:
        number = party.played + 1
        flow.open_round(
            context, schedule.terms_for(Terms(), STACK, hands, party.played), number, dice.randbytes(32).hex(), None
        )
        game = gate.public(state)
        for player in party.still_in:
            own = (context.books.balance_of(player), {}, context.last.get(player))
            move = computer.next_move(
                field[player], SeatView(game, player, STACK, *own, rivals=gate.rivals(party, player))
            )
            betting.bet(context, context.books.people[player], number, move.stakes)
        while state.live_play:
            context.now = state.due
            flow.advance(context)
    return [field[player] for player, place in places.places(party).items() if place == 1]


def shares(count, each, hands, seed=1):
    """Of the wins, by way of playing. A shared win is split."""
    dice, wins = random.Random(seed), Counter()
    for _ in range(count):
        for way in (first := winners(dice, list(computer.WAYS) * each, hands)):
            wins[way] += 1 / len(first) / count
    return {way: wins[way] for way in computer.WAYS}


if __name__ == "__main__":
    for each, hands in ((1, 8), (8, 14)):
        found = shares(int(sys.argv[1]), each, hands)
        print(f"{5 * each} players, {hands} hands:", *(f"{way} {share:.1%}" for way, share in found.items()))
