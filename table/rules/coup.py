"""One coup: who draws, and who wins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from table.rules.cards import Card, total

MOST_CARDS = 6


class Hand(StrEnum):
    PLAYER = "player"
    BANKER = "banker"


class Winner(StrEnum):
    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"


# Banker's total -> the values of Player's third card against which Banker draws.
BANKER_DRAWS_AGAINST: dict[int, frozenset[int]] = {
    0: frozenset(range(10)),
    1: frozenset(range(10)),
    2: frozenset(range(10)),
    3: frozenset(range(10)) - {8},
    4: frozenset(range(2, 8)),
    5: frozenset(range(4, 8)),
    6: frozenset(range(6, 8)),
    7: frozenset(),
}


def is_natural(two_card_total: int) -> bool:
    return two_card_total >= 8


def player_draws(player_total: int) -> bool:
    return player_total <= 5


def banker_draws(banker_total: int, player_third: int | None) -> bool:
    """`player_third` is None when Player stood, which is not the same as a card worth 0."""
    if player_third is None:
        return banker_total <= 5
    return player_third in BANKER_DRAWS_AGAINST[banker_total]


def has_natural(player: Sequence[Card], banker: Sequence[Card]) -> bool:
    return is_natural(total(player[:2])) or is_natural(total(banker[:2]))


def third_value(hand: Sequence[Card]) -> int | None:
    return hand[2].value if len(hand) == 3 else None


def next_hand(player: Sequence[Card], banker: Sequence[Card]) -> Hand | None:
    """The hand that gets the next card under the fixed rules, or None when the coup is over."""
    if len(banker) < 2:
        return Hand.PLAYER if len(player) == len(banker) else Hand.BANKER
    if len(banker) == 3 or has_natural(player, banker):
        return None
    if len(player) == 2 and player_draws(total(player)):
        return Hand.PLAYER
    return Hand.BANKER if banker_draws(total(banker), third_value(player)) else None


def winner_of(player_total: int, banker_total: int) -> Winner:
    if player_total == banker_total:
        return Winner.TIE
    return Winner.PLAYER if player_total > banker_total else Winner.BANKER


@dataclass(frozen=True, slots=True)
class Coup:
    player: tuple[Card, ...]
    banker: tuple[Card, ...]

    @property
    def player_total(self) -> int:
        return total(self.player)

    @property
    def banker_total(self) -> int:
        return total(self.banker)

    @property
    def winner(self) -> Winner:
        return winner_of(self.player_total, self.banker_total)

    @property
    def cards(self) -> tuple[Card, ...]:
        """In the order in which they left the shoe."""
        return (self.player[0], self.banker[0], self.player[1], self.banker[1], *self.player[2:], *self.banker[2:])


def play_coup(cards: Iterable[Card]) -> Coup:
    """Deal one coup by the fixed rules, taking only the cards that it needs."""
    shoe = iter(cards)
    player: list[Card] = []
    banker: list[Card] = []
    while hand := next_hand(player, banker):
        card = next(shoe, None)
        if card is None:
            raise ValueError("The cards ran out before the coup was over")
        (player if hand is Hand.PLAYER else banker).append(card)
    return Coup(tuple(player), tuple(banker))
