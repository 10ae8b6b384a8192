"""What the number of a hand decides. Hands are counted from 0."""

from functools import lru_cache

from msgspec.structs import replace

from table.game.terms import Terms
from table.rules.bets import CHIP, Commission

FEWEST_HANDS = 4
COMMISSION = Commission.NONE
PRESET_HANDS = (8, 14, 24)
LEVEL_PERCENTS = (2, 5, 10, 20)
FINALISTS = 6
MOST_PLAY_OFFS = 3
MISSES_TO_FORFEIT = 3
NO_MAXIMUM = 10**15  # a browser still counts exactly at this size
# A hand's steps: the open bets, about seven for the cards, the result.
STEPS_PER_HAND = 14


def minimum(stack: int, hands: int, hand: int) -> int:
    """A play-off stays at the last level."""
    percent = LEVEL_PERCENTS[min(4 * hand // hands, len(LEVEL_PERCENTS) - 1)]
    return max(stack // CHIP * percent // 100, 1) * CHIP


def terms_for(table: Terms, stack: int, hands: int, hand: int) -> Terms:
    least = minimum(stack, hands, hand)
    return replace(
        table,
        commission=COMMISSION,
        minimum=least,
        maximum=NO_MAXIMUM,
        side_minimum=CHIP,
        side_maximum=least,
        sealed=True,
        compulsory=True,
        whole_chips=True,
    )


def first_of_final(hands: int) -> int:
    return hands - max(2, hands // 4)


def takes_rebuys(hands: int, hand: int) -> bool:
    return 4 * hand < hands


def takes_latecomers(hands: int, hand: int) -> bool:
    return 2 * hand < hands


@lru_cache(maxsize=256)  # every step asks
def latecomers_stack(stack: int, hands: int, missed: int) -> int:
    return stack - sum(minimum(stack, hands, hand) for hand in range(missed))


def minutes(hands: int, betting_ms: int, step_ms: int) -> int:
    """If betting always runs its full time."""
    return max(round(hands * (betting_ms + STEPS_PER_HAND * step_ms) / 60_000), 1)
