"""The terms of a round. They are fixed when it opens, so a bet pays on the terms it was placed under."""

from collections.abc import Mapping

from msgspec import Struct

from table.game.refusals import Refusal
from table.rules.bets import CHIP, MAIN_SPOTS, Commission, Paytable

Stakes = dict[str, int]


class Terms(Struct, frozen=True):
    style: str = "mini"
    decks: int = 8
    commission: Commission = Commission.STANDARD
    tie_pays: int = 8
    side_bets: tuple[str, ...] = ("player_pair", "banker_pair")
    minimum: int = CHIP
    maximum: int = 5000 * CHIP
    side_maximum: int = 1000 * CHIP
    betting_ms: int = 15_000
    step_ms: int = 1200
    turn_ms: int = 10_000
    seats: int = 9
    bound_banker: bool = False
    host_deals: bool = False

    @property
    def paytable(self) -> Paytable:
        return Paytable(self.commission, self.tie_pays)

    @property
    def spots(self) -> tuple[str, ...]:
        return MAIN_SPOTS + self.side_bets

    def check_limits(self, totals: Mapping[str, int]) -> None:
        """`totals` are what one player would have on each spot."""
        for spot, amount in totals.items():
            if spot not in self.spots:
                raise Refusal("bad_request", f"This table does not offer {spot}.")
            check_range(amount, self.minimum, self.maximum if spot in ("player", "banker") else self.side_maximum)


def check_range(amount: int, least: int, most: int) -> None:
    if amount < least:
        raise Refusal("below_minimum", limit=least)
    if amount > most:
        raise Refusal("above_maximum", limit=most)
