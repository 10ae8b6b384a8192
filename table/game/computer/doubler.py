"""Backs Player, doubles after a loss, and starts again after a win."""

from table.game.computer.seat import SeatView
from table.game.terms import Stakes


def stakes(seat: SeatView) -> Stakes:
    last = seat.last
    if not last or last.returned > last.staked:
        return {"player": seat.afford(seat.usual)}
    return {"player": seat.afford(last.staked * (1 if last.returned == last.staked else 2))}
