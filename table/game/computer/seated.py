"""A turn at Chemin de Fer. Every way of playing draws by the book, and they differ in how much they dare."""

from table.game.computer.seat import Move, SeatView
from table.game.state import Stage
from table.rules.bets import CHIP
from table.rules.cards import parse_cards, total
from table.rules.coup import Hand, banker_draws, player_draws


def answer(seat: SeatView, options: list[str], daring: int) -> Move:
    """`daring` is 1 to 4."""
    circle = seat.table.circle
    assert circle
    if "draw" in options:
        return Move("draw" if _draws(seat) else "stand")
    most = seat.balance * daring // 10
    if circle.stage is Stage.CONTINUE:
        return Move("bank" if circle.bank <= 4 * daring * seat.usual else "pass")
    if circle.stage is Stage.TAKE_OVER:
        return Move("bank" if circle.given_up <= most else "pass")
    if circle.stage is Stage.FRESH:
        bank = seat.afford(seat.usual * (2 + daring))
        return Move("bank", amount=bank) if bank else Move("pass")
    if circle.bank <= most and seat.whim("banco", 20) < daring:
        return Move("banco")
    uncovered = circle.bank - sum(cover.amount for cover in circle.covers)
    cover = min(seat.usual, max(uncovered // 2, CHIP), seat.balance) // CHIP * CHIP  # some is left for the next seat
    return Move("cover", amount=cover) if cover and "cover" in options else Move("pass")


def _draws(seat: SeatView) -> bool:
    if seat.peek and seat.peek.hand is Hand.PLAYER:
        return player_draws(total(parse_cards(seat.peek.cards)))
    own, punters = (parse_cards(up.card for up in seat.round.cards if up.hand is hand) for hand in reversed(Hand))
    return banker_draws(total(own), punters[0].value if punters else None)  # only the punter's third card is up
