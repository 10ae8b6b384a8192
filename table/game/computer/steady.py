"""The same stake on Banker, every time."""

from table.game.computer.seat import Seat
from table.game.terms import Stakes


def stakes(seat: Seat) -> Stakes:
    return {"banker": seat.afford(seat.usual)}
