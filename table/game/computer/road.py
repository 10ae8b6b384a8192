"""Follows the big road: backs the last winner, and more heavily as its streak grows."""

from itertools import takewhile

from table.game.computer.seat import SeatView
from table.game.terms import Stakes

LONGEST_PRESSED_STREAK = 3


def stakes(seat: SeatView) -> Stakes:
    winners = [winner.value for _, _, winner, _ in reversed(seat.table.roads.big)] or ["banker"]
    streak = len(list(takewhile(winners[0].__eq__, winners)))
    return {winners[0]: seat.afford(seat.usual * min(streak, LONGEST_PRESSED_STREAK))}
