"""Playing cards and what they are worth."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

RANKS = "A23456789TJQK"
SUITS = "cdhs"
_VALUES = dict(zip(RANKS, (1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0), strict=True))


@dataclass(frozen=True, slots=True)
class Card:
    rank: str
    suit: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a card written as a rank and a suit, such as "Td"."""
        if len(text) != 2 or text[0] not in RANKS or text[1] not in SUITS:
            raise ValueError(f"{text!r} is not a card: write a rank from {RANKS}, then a suit from {SUITS}")
        return cls(text[0], text[1])

    @property
    def value(self) -> int:
        return _VALUES[self.rank]

    def __str__(self) -> str:
        return self.rank + self.suit


# The draw and every `remaining` list depend on this order.
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


def total(cards: Iterable[Card]) -> int:
    return sum(card.value for card in cards) % 10


def parse_cards(texts: Iterable[str]) -> tuple[Card, ...]:
    return tuple(map(Card.parse, texts))
