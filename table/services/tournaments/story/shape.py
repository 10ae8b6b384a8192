"""A story as it is stored. It holds players' ids and no names, so a name that changes leaves no trace in it."""

from msgspec import Struct

Line = list[int | None]  # at the start and after each step of a race; None before they had played


class Win(Struct, array_like=True):
    net: int
    round: int
    hand: int  # counted from 1, within its heat if it has one
    heat: int | None  # None unless it is an evening


class Streak(Struct):
    hands: int
    player: int | None = None  # one player's winning bets,
    side: str | None = None  # or one side's wins


class Comeback(Struct):
    player: int
    lowest: int  # a place
    after: int  # a step of the race
    place: int


class Race(Struct):
    """By points after each heat or, if it has `rounds`, by chips after each of those."""

    steps: list[int]  # the numbers of its heats or hands
    lines: dict[int, Line]  # of the few who matter
    leaders: list[int | None]  # after each step; None while first place is shared
    rounds: list[int] = []
    first_round: int = 0


class Story(Struct):
    checked: bool  # the record of every hand is there, and proves its cards
    race: Race | None
    final: Race | None
    finalists: list[int]
    best_wins: dict[int, Win]  # by player
    comeback: Comeback | None
    winning_streak: Streak | None
    side_streak: Streak | None
