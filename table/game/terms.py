"""The terms of a round. They are fixed when it opens, so a bet pays on the terms it was placed under."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from table.game.refusals import Refusal
from table.rules.bets import CHIP, MAIN_SPOTS, SPOTS, Commission, Paytable, Tiers
from table.rules.traits import TRAITS, Traits

Stakes = dict[str, int]

# What side bets paid in the rounds whose stored terms name no odds. This is history: never edit it.
FIRST_ODDS: dict[str, Tiers] = {
    "player_pair": (1100,),
    "banker_pair": (1100,),
    "either_pair": (500,),
    "perfect_pair": (2500, 20_000),
    "big": (54,),
    "small": (150,),
    "player_bonus": (100, 100, 200, 400, 600, 1000, 3000),
    "banker_bonus": (100, 100, 200, 400, 600, 1000, 3000),
    "lucky_6": (1200, 2000),
    "dragon_7": (4000,),
    "panda_8": (2500,),
}


def todays_odds(side_bets: Iterable[str]) -> dict[str, Tiers]:
    return {spot: SPOTS[spot].odds for spot in side_bets}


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
    host_squeeze_ms: int = 0  # for each turn of a host who holds both hands, or 0 if the bettors do
    odds: dict[str, Tiers] = {}
    side_minimum: int | None = None  # None: the same as `minimum`
    sealed: bool = False  # nobody sees another's stakes before the lock
    compulsory: bool = False  # everyone stakes the minimum on Player or on Banker, or has it staked for them
    whole_chips: bool = False  # winnings are rounded down

    def __hash__(self) -> int:
        return hash((self.style, self.paytable))  # a dict has no hash of its own

    @property
    def traits(self) -> Traits:
        return TRAITS[self.style]

    @property
    def paytable(self) -> Paytable:
        return Paytable(self.commission, self.tie_pays, tuple((FIRST_ODDS | self.odds).items()))

    @property
    def spots(self) -> tuple[str, ...]:
        return MAIN_SPOTS + self.side_bets

    def check_limits(self, totals: Mapping[str, int]) -> None:
        """`totals` are what one player would have on each spot."""
        for spot, amount in totals.items():
            if spot not in self.spots:
                raise Refusal("bad_request", f"This table does not offer {spot}.")
            if spot in ("player", "banker"):
                check_range(amount, self.minimum, self.maximum)
            else:
                check_range(amount, self.side_minimum or self.minimum, self.side_maximum)


def check_range(amount: int, least: int, most: int) -> None:
    if amount < least:
        raise Refusal("below_minimum", limit=least)
    if amount > most:
        raise Refusal("above_maximum", limit=most)
