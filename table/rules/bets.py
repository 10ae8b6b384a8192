"""Every spot on the felt: its name, when it wins and what it pays. A new side bet is one entry in SPOTS."""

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

Tiers = tuple[int, ...]  # a side bet's odds for each way of winning, in hundredths to 1


def translatable(text: str) -> str:
    """Marks English that the pages and scripts translate."""
    return text


def _to_one(odds: int) -> int:
    return CHIP + odds * CHIP


class Commission(StrEnum):
    STANDARD = "commission"
    NONE = "no_commission"
    EZ = "ez"


class Paytable(NamedTuple):
    commission: Commission = Commission.STANDARD
    tie_pays: int = 8
    odds: tuple[tuple[str, Tiers], ...] = ()  # a side bet that is left out pays today's odds

    def tiers(self, spot: str) -> Tiers:
        return next((tiers for name, tiers in self.odds if name == spot), None) or SPOTS[spot].odds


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
    name: str = ""
    odds: Tiers = ()
    wins_when: str = ""  # for a side bet. {tiers} stands for its odds, in their order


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


# What a side bet's rule gives instead of a tier's number.
NO_WIN, RETURNED = -1, -2


def _side_bet(
    spot: str,
    name: str,
    wins_when: str,
    odds: Tiers,
    tier_of: Callable[[Showdown], int],
    depends: Depends = Depends.TOTALS,
    least_decks: int = 1,
) -> dict[str, Spot]:
    """The odds may change, since each round keeps its own. The rule and the order of the tiers may not."""

    def per_chip(shown: Showdown, paytable: Paytable) -> int:
        tier = tier_of(shown)
        return LOSES if tier == NO_WIN else PUSHES if tier == RETURNED else CHIP + paytable.tiers(spot)[tier]

    return {spot: Spot(per_chip, depends, least_decks, name, odds, wins_when)}


def _if(wins: bool, tier: int = 0) -> int:
    return tier if wins else NO_WIN


def _bonus(total: int, cards: int, other_total: int) -> int:
    """The tiers are a natural, then a win by 4, 5, 6, 7, 8 and 9."""
    margin = total - other_total
    if cards == 2 and is_natural(total) and margin >= 0:
        return 0 if margin else RETURNED
    return _if(margin >= 4, margin - 3)


_BONUS_ODDS = (100, 100, 200, 400, 600, 1000, 3000)
_PAIRS = Depends.RANK_PAIRS

SPOTS: dict[str, Spot] = {
    "player": Spot(_player, name=translatable("Player")),
    "banker": Spot(_banker, name=translatable("Banker")),
    "tie": Spot(
        lambda s, paytable: _to_one(paytable.tie_pays) if s.winner is Winner.TIE else LOSES, name=translatable("Tie")
    ),
    **_side_bet(
        "player_pair",
        translatable("Player Pair"),
        translatable("Player's first two cards have the same rank."),
        (1100,),
        lambda s: _if(s.player_pair),
        _PAIRS,
    ),
    **_side_bet(
        "banker_pair",
        translatable("Banker Pair"),
        translatable("Banker's first two cards have the same rank."),
        (1100,),
        lambda s: _if(s.banker_pair),
        _PAIRS,
    ),
    **_side_bet(
        "either_pair",
        translatable("Either Pair"),
        translatable("Either hand's first two cards have the same rank."),
        (500,),
        lambda s: _if(s.player_pair or s.banker_pair),
        _PAIRS,
    ),
    **_side_bet(
        "perfect_pair",
        translatable("Perfect Pair"),
        translatable("One hand, or both, start with a pair of one suit: {tiers}."),
        (2500, 20_000),
        lambda s: _if(s.perfect_pairs > 0, s.perfect_pairs - 1),
        Depends.PERFECT_PAIRS,
        least_decks=2,
    ),
    **_side_bet(
        "big",
        translatable("Big"),
        translatable("Five or six cards are dealt."),
        (54,),
        lambda s: _if(s.player_cards + s.banker_cards > 4),
    ),
    **_side_bet(
        "small",
        translatable("Small"),
        translatable("Four cards are dealt."),
        (150,),
        lambda s: _if(s.player_cards + s.banker_cards == 4),
    ),
    **_side_bet(
        "player_bonus",
        translatable("Player Bonus"),
        translatable(
            "Player wins with a natural, or by 4, 5, 6, 7, 8 or 9 points: {tiers}. Returned on a tie of naturals."
        ),
        _BONUS_ODDS,
        lambda s: _bonus(s.player_total, s.player_cards, s.banker_total),
    ),
    **_side_bet(
        "banker_bonus",
        translatable("Banker Bonus"),
        translatable(
            "Banker wins with a natural, or by 4, 5, 6, 7, 8 or 9 points: {tiers}. Returned on a tie of naturals."
        ),
        _BONUS_ODDS,
        lambda s: _bonus(s.banker_total, s.banker_cards, s.player_total),
    ),
    **_side_bet(
        "lucky_6",
        translatable("Lucky 6"),
        translatable("Banker wins on 6, with two cards or three: {tiers}."),
        (1200, 2000),
        lambda s: _if(s.banker_wins_on(6), s.banker_cards - 2),
    ),
    **_side_bet(
        "dragon_7",
        translatable("Dragon 7"),
        translatable("Banker wins with a three-card 7."),
        (4000,),
        lambda s: _if(s.is_dragon_7),
    ),
    **_side_bet(
        "panda_8",
        translatable("Panda 8"),
        translatable("Player wins with a three-card 8."),
        (2500,),
        lambda s: _if(s.is_panda_8),
    ),
}
# Not a bet: the stake that a party tournament takes from a player who keeps missing hands.
FORFEIT = "forfeit"
FORFEIT_NAME = translatable("Forfeit")
MAIN_SPOTS = ("player", "banker", "tie")
SIDE_SPOTS = tuple(spot for spot in SPOTS if spot not in MAIN_SPOTS)


def returned(spot: str, stake: int, shown: Showdown, paytable: Paytable) -> int:
    """What a stake comes back as, itself included. Exact, because stakes are whole chips."""
    return stake // CHIP * SPOTS[spot].per_chip(shown, paytable)


def english_chips(amount: int) -> str:
    """An amount in English, for operators and programs: 1,047.50 or 25."""
    whole, hundredths = divmod(abs(amount), CHIP)
    return ("-" if amount < 0 else "") + f"{whole:,}" + (f".{hundredths:02}" if hundredths else "")
