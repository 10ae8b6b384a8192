"""Every spot on the felt, and what it pays. A new side bet is one entry in SPOTS."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Self

from table.rules.cards import Card
from table.rules.coup import Coup, Winner, is_natural, winner_of

CHIP = 100  # money is counted in hundredths of a chip

# What one staked chip comes back as, the stake included.
LOSES = 0
PUSHES = CHIP


def _to_one(odds: int) -> int:
    return CHIP + odds * CHIP


class Commission(StrEnum):
    STANDARD = "commission"
    NONE = "no_commission"
    EZ = "ez"


class Paytable(NamedTuple):
    commission: Commission = Commission.STANDARD
    tie_pays: int = 8


class Showdown(NamedTuple):
    """All that any bet needs to know of a coup."""

    player_total: int = 0
    banker_total: int = 0
    player_cards: int = 2
    banker_cards: int = 2
    player_pair: bool = False
    banker_pair: bool = False
    perfect_pairs: int = 0

    @classmethod
    def of(cls, coup: Coup) -> Self:
        return cls(
            coup.player_total,
            coup.banker_total,
            len(coup.player),
            len(coup.banker),
            is_pair(coup.player),
            is_pair(coup.banker),
            (coup.player[0] == coup.player[1]) + (coup.banker[0] == coup.banker[1]),
        )

    @property
    def winner(self) -> Winner:
        return winner_of(self.player_total, self.banker_total)

    def banker_wins_on(self, total: int) -> bool:
        return self.winner is Winner.BANKER and self.banker_total == total

    @property
    def is_dragon_7(self) -> bool:
        return self.banker_wins_on(7) and self.banker_cards == 3

    @property
    def is_panda_8(self) -> bool:
        return self.winner is Winner.PLAYER and self.player_total == 8 and self.player_cards == 3


def is_pair(hand: Sequence[Card]) -> bool:
    return hand[0].rank == hand[1].rank


class Depends(Enum):
    """The part of a showdown that decides a spot, which tells the odds what to count."""

    TOTALS = auto()
    RANK_PAIRS = auto()
    PERFECT_PAIRS = auto()


@dataclass(frozen=True)
class Spot:
    per_chip: Callable[[Showdown, Paytable], int]
    depends: Depends = Depends.TOTALS
    least_decks: int = 1


def _player(shown: Showdown, _: Paytable) -> int:
    return {Winner.PLAYER: _to_one(1), Winner.TIE: PUSHES, Winner.BANKER: LOSES}[shown.winner]


def _banker(shown: Showdown, paytable: Paytable) -> int:
    if shown.winner is not Winner.BANKER:
        return PUSHES if shown.winner is Winner.TIE else LOSES
    match paytable.commission:
        case Commission.STANDARD:
            return CHIP + 95
        case Commission.NONE:
            return CHIP + 50 if shown.banker_total == 6 else _to_one(1)
        case Commission.EZ:
            return PUSHES if shown.is_dragon_7 else _to_one(1)


_BONUS_ODDS_BY_MARGIN = {4: 1, 5: 2, 6: 4, 7: 6, 8: 10, 9: 30}


def _bonus(total: int, cards: int, other_total: int) -> int:
    margin = total - other_total
    if cards == 2 and is_natural(total) and margin >= 0:
        return _to_one(1) if margin else PUSHES
    return _to_one(_BONUS_ODDS_BY_MARGIN[margin]) if margin >= 4 else LOSES


SPOTS: dict[str, Spot] = {
    "player": Spot(_player),
    "banker": Spot(_banker),
    "tie": Spot(lambda s, paytable: _to_one(paytable.tie_pays) if s.winner is Winner.TIE else LOSES),
    "player_pair": Spot(lambda s, _: _to_one(11) if s.player_pair else LOSES, Depends.RANK_PAIRS),
    "banker_pair": Spot(lambda s, _: _to_one(11) if s.banker_pair else LOSES, Depends.RANK_PAIRS),
    "either_pair": Spot(lambda s, _: _to_one(5) if s.player_pair or s.banker_pair else LOSES, Depends.RANK_PAIRS),
    "perfect_pair": Spot(
        lambda s, _: (LOSES, _to_one(25), _to_one(200))[s.perfect_pairs], Depends.PERFECT_PAIRS, least_decks=2
    ),
    "big": Spot(lambda s, _: CHIP + 54 if s.player_cards + s.banker_cards > 4 else LOSES),
    "small": Spot(lambda s, _: CHIP + 150 if s.player_cards + s.banker_cards == 4 else LOSES),
    "player_bonus": Spot(lambda s, _: _bonus(s.player_total, s.player_cards, s.banker_total)),
    "banker_bonus": Spot(lambda s, _: _bonus(s.banker_total, s.banker_cards, s.player_total)),
    "lucky_6": Spot(lambda s, _: _to_one(12 if s.banker_cards == 2 else 20) if s.banker_wins_on(6) else LOSES),
    "dragon_7": Spot(lambda s, _: _to_one(40) if s.is_dragon_7 else LOSES),
    "panda_8": Spot(lambda s, _: _to_one(25) if s.is_panda_8 else LOSES),
}
MAIN_SPOTS = ("player", "banker", "tie")
SIDE_SPOTS = tuple(spot for spot in SPOTS if spot not in MAIN_SPOTS)


def returned(spot: str, stake: int, shown: Showdown, paytable: Paytable) -> int:
    """What a stake comes back as, itself included. Exact, because stakes are whole chips."""
    return stake // CHIP * SPOTS[spot].per_chip(shown, paytable)


def chips_text(amount: int) -> str:
    """An amount as people read it: 1,047.50 or 25."""
    whole, hundredths = divmod(abs(amount), CHIP)
    return ("-" if amount < 0 else "") + f"{whole:,}" + (f".{hundredths:02}" if hundredths else "")
