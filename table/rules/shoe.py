"""The shoe. It has no order: it is a count of each card that is not yet dealt."""

from collections.abc import Iterable, Sequence

from table.rules.cards import DECK, Card

MOST_DECKS = 8
CUT_CARD_FROM_END = 14
_POSITION = {card: position for position, card in enumerate(DECK)}


def full_shoe(decks: int) -> list[int]:
    return [decks] * len(DECK)


def without(remaining: Sequence[int], cards: Iterable[Card]) -> list[int]:
    left = list(remaining)
    for card in cards:
        left[_POSITION[card]] -= 1
    return left


def burn_count(shown: Card) -> int:
    return shown.value or 10


def cards_left(remaining: Sequence[int], burned: int) -> int:
    """Face-down burns are never identified, so they stay in `remaining` and count only toward the cut card."""
    return sum(remaining) - burned


def is_last_hand(remaining: Sequence[int], burned: int) -> bool:
    return cards_left(remaining, burned) <= CUT_CARD_FROM_END
