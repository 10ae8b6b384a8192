"""The least that it can on a hand, and a flutter on Tie or a side bet with long odds."""

from table.game.computer.seat import SeatView
from table.game.terms import Stakes
from table.rules.bets import CHIP


def stakes(seat: SeatView) -> Stakes:
    terms = seat.terms
    hand = seat.afford(terms.minimum)
    longest = sorted(terms.side_bets, key=lambda spot: -min(terms.paytable.tiers(spot)))[:2]
    spot = ["tie", *longest][seat.whim("spot", 1 + len(longest))]
    least = terms.side_minimum or terms.minimum
    side = min(max(seat.usual // 4, least), terms.side_maximum, seat.balance - hand) // CHIP * CHIP
    return {("player", "banker")[seat.whim("hand", 2)]: hand, spot: side if side >= least else 0}
