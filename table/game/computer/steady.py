"""The same stake on Banker, every time."""

from table.game.computer.seat import SeatView
from table.game.terms import Stakes


def stakes(seat: SeatView) -> Stakes:
    return {"banker": seat.afford(seat.usual)}
