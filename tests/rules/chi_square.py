"""Deals coups through the real draw and tests them against the exact odds: python -m tests.rules.chi_square COUPS"""

import random
import sys
from collections import Counter
from math import exp, lgamma, log

from table.rules import fairness, play_coup, shoe
from table.rules.cards import DECK
from tests.support.figures import ODDS


def p_value(statistic, freedom):
    """The chi-square distribution's upper tail, from the series of the incomplete gamma function."""
    a, x = freedom / 2, statistic / 2
    return 1 - sum(exp((a + n) * log(x) - x - lgamma(a + n + 1)) for n in range(1000))


def chi_square(seen, chances):
    statistic = sum(
        (seen[key] - seen.total() * chance) ** 2 / (seen.total() * chance) for key, chance in chances.items()
    )
    return statistic, len(chances) - 1, p_value(statistic, len(chances) - 1)


def measure(coups, seed=9):
    """Every coup is from a fresh shoe, so coups are independent and the exact odds apply to each."""
    dice, full = random.Random(seed), shoe.full_shoe(8)
    winners, positions = Counter(), [Counter() for _ in range(6)]
    for number in range(coups):
        house_seed, own_seed = dice.randbytes(32).hex(), dice.randbytes(32).hex()
        commitment = fairness.commitment_of("0" * 32, number, house_seed)
        key = fairness.key_of(commitment, house_seed, [(fairness.pledge_of(commitment, own_seed), own_seed)])
        cards = [card for _, card in zip(positions, fairness.draw(key, full), strict=False)]
        winners[play_coup(cards).winner.value] += 1
        for seen, card in zip(positions, cards, strict=True):
            seen[card] += 1
    counts = ODDS["8 decks"]["counts"]
    results = {
        f"outcomes {dict(winners)}": chi_square(winners, {name: counts[name] / counts["total"] for name in winners})
    }
    return results | {f"card {n}": chi_square(seen, dict.fromkeys(DECK, 1 / 52)) for n, seen in enumerate(positions, 1)}


if __name__ == "__main__":
    for what, (statistic, freedom, p) in measure(int(sys.argv[1])).items():
        print(f"{what}: chi-square {statistic:.2f}, {freedom} degrees of freedom, p = {p:.3f}")
