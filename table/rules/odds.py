"""Exact chances and house edges for the cards left in a shoe."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import perm, prod
from operator import mul
from typing import NamedTuple

from table.rules.bets import CHIP, PUSHES, SPOTS, Depends, Paytable, Showdown
from table.rules.cards import DECK, RANKS
from table.rules.coup import MOST_CARDS, banker_draws, is_natural, player_draws

VALUES = range(10)


class Chances(NamedTuple):
    win: Fraction
    push: Fraction
    edge: Fraction


def odds_for(remaining: Sequence[int], spots: Iterable[str], paytable: Paytable) -> dict[str, Chances]:
    showdowns, odds = _showdowns(remaining), {}
    for name in spots:
        spot = SPOTS[name]
        ways_by_return: Counter[int] = Counter()
        for showdown, ways in showdowns[spot.depends]:
            ways_by_return[spot.per_chip(showdown, paytable)] += ways
        every_way = ways_by_return.total()
        odds[name] = Chances(
            win=Fraction(sum(ways for back, ways in ways_by_return.items() if back > PUSHES), every_way),
            push=Fraction(ways_by_return[PUSHES], every_way),
            edge=1 - Fraction(sum(back * ways for back, ways in ways_by_return.items()), every_way * CHIP),
        )
    return odds


def covariances(remaining: Sequence[int], paytable: Paytable) -> dict[tuple[str, str], float]:
    """Of what one chip on each of two spots comes back as. Spots that depend on different things count as unrelated."""
    found = dict.fromkeys(product(SPOTS, SPOTS), 0.0)
    for depends, showdowns in _showdowns(remaining).items():
        every_way = sum(ways for _, ways in showdowns)
        chances = [ways / every_way for _, ways in showdowns]
        deviations = {}
        for name in (name for name, spot in SPOTS.items() if spot.depends is depends):
            returns = [SPOTS[name].per_chip(showdown, paytable) / CHIP for showdown, _ in showdowns]
            mean = sum(map(mul, returns, chances))
            deviations[name] = [back - mean for back in returns]
        for one, other in product(deviations, repeat=2):
            found[one, other] = sum(map(prod, zip(chances, deviations[one], deviations[other], strict=True)))
    return found


def _showdowns(remaining: Sequence[int]) -> dict[Depends, list[tuple[Showdown, int]]]:
    return {
        Depends.TOTALS: _by_totals(remaining),
        Depends.RANK_PAIRS: _by_rank_pairs(remaining),
        Depends.PERFECT_PAIRS: _by_perfect_pairs(remaining),
    }


def _endings(player: int, banker: int) -> Iterator[tuple[tuple[int, ...], Showdown]]:
    """The third cards that can follow two opening totals, and where each leads."""
    if is_natural(player) or is_natural(banker):
        yield (), Showdown(player, banker)
        return
    thirds: Iterable[int | None] = VALUES if player_draws(player) else [None]
    for third in thirds:
        drawn = () if third is None else (third,)
        final = (player + sum(drawn)) % 10
        if banker_draws(banker, third):
            for value in VALUES:
                yield (*drawn, value), Showdown(final, (banker + value) % 10, 2 + len(drawn), 3)
        else:
            yield drawn, Showdown(final, banker, 2 + len(drawn), 2)


class _Orderings(NamedTuple):
    multisets: list[tuple[tuple[int, int], ...]]  # (value, copies) of the cards that a coup used
    by_showdown: list[tuple[Showdown, list[int], list[int]]]  # which multisets lead there, and in how many orders


@cache
def orderings() -> _Orderings:
    """How a coup ends depends on the order of its values but not on the shoe, so orders are counted once."""
    endings = {totals: list(_endings(*totals)) for totals in product(VALUES, repeat=2)}
    openings = [(pair, 1 if pair[0] == pair[1] else 2) for pair in combinations_with_replacement(VALUES, 2)]
    numbers: dict[tuple[int, ...], int] = {}
    orders: defaultdict[Showdown, Counter[int]] = defaultdict(Counter)
    for (player, player_orders), (banker, banker_orders) in product(openings, repeat=2):
        for thirds, showdown in endings[sum(player) % 10, sum(banker) % 10]:
            number = numbers.setdefault(tuple(sorted(player + banker + thirds)), len(numbers))
            orders[showdown][number] += player_orders * banker_orders
    return _Orderings(
        [tuple(Counter(values).items()) for values in numbers],
        [(showdown, list(counts), list(counts.values())) for showdown, counts in orders.items()],
    )


def _by_totals(remaining: Sequence[int]) -> list[tuple[Showdown, int]]:
    held: Counter[int] = Counter()
    for card, copies in zip(DECK, remaining, strict=True):
        held[card.value] += copies
    picks = {(value, taken): perm(held[value], taken) for value in VALUES for taken in range(MOST_CARDS + 1)}
    multisets, by_showdown = orderings()
    ways = [prod(map(picks.__getitem__, multiset)) for multiset in multisets]
    counted = []
    for showdown, numbers, orders in by_showdown:
        used = showdown.player_cards + showdown.banker_cards
        unused = perm(held.total() - used, MOST_CARDS - used)
        counted.append((showdown, unused * sum(map(mul, map(ways.__getitem__, numbers), orders))))
    return counted


def _pair_ways(kinds: Sequence[int]) -> tuple[int, int, int]:
    """Ordered four-card deals in which neither hand, one given hand alone, or both hands match in kind."""
    cards = sum(kinds)
    pairs = sum(perm(copies, 2) for copies in kinds)
    both = sum(perm(copies, 4) + perm(copies, 2) * (pairs - perm(copies, 2)) for copies in kinds)
    alone = pairs * perm(cards - 2, 2) - both
    return perm(cards, 4) - 2 * alone - both, alone, both


def _by_rank_pairs(remaining: Sequence[int]) -> list[tuple[Showdown, int]]:
    neither, alone, both = _pair_ways([sum(remaining[rank :: len(RANKS)]) for rank in range(len(RANKS))])
    return [
        (Showdown(), neither),
        (Showdown(player_pair=True), alone),
        (Showdown(banker_pair=True), alone),
        (Showdown(player_pair=True, banker_pair=True), both),
    ]


def _by_perfect_pairs(remaining: Sequence[int]) -> list[tuple[Showdown, int]]:
    neither, alone, both = _pair_ways(remaining)
    return [(Showdown(), neither), (Showdown(perfect_pairs=1), 2 * alone), (Showdown(perfect_pairs=2), both)]
