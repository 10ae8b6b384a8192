"""How seeds become cards. docs/guide/fairness.md describes the scheme."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from table.rules.cards import DECK, Card

MOST_PLEDGES = 32
RECORD_FORMAT = 1
_SPAN = 2**32


def digest(*parts: str | int) -> str:
    return hashlib.sha256(":".join(("baccarat-v1", *map(str, parts))).encode("ascii")).hexdigest()


def commitment_of(shoe: str, number: int, house_seed: str) -> str:
    return digest("house", shoe, number, house_seed)


def pledge_of(commitment: str, seed: str) -> str:
    return digest("pledge", commitment, seed)


def key_of(commitment: str, house_seed: str, pledges: Iterable[tuple[str, str | None]] = ()) -> str:
    return digest("key", commitment, house_seed, *(part for pledge, seed in pledges for part in (pledge, seed or "-")))


def draw(key: str, remaining: Sequence[int]) -> Iterator[Card]:
    """Each card uniformly from those left, until there are none."""
    counts = list(remaining)
    left = sum(counts)
    for attempt in count():
        if not left:
            return
        number = int(digest("draw", key, attempt)[:8], 16)
        if number >= _SPAN - _SPAN % left:
            continue  # keeping it would favour the first cards of the list
        index, position = number % left, 0
        while index >= counts[position]:
            index -= counts[position]
            position += 1
        counts[position] -= 1
        left -= 1
        yield DECK[position]
