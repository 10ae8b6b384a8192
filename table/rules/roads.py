"""The scoreboards: bead plate, big road and the three derived roads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from table.rules.coup import Winner

ROWS = 6
LOOKBACKS = (1, 2, 3)  # big eye boy, small road, cockroach pig


class Bead(NamedTuple):
    column: int
    row: int
    winner: Winner


class BigMark(NamedTuple):
    column: int
    row: int
    winner: Winner
    ties: int


class DerivedMark(NamedTuple):
    column: int
    row: int
    red: bool


@dataclass(frozen=True)
class Roads:
    beads: list[Bead]
    big: list[BigMark]
    big_eye: list[DerivedMark]
    small: list[DerivedMark]
    cockroach: list[DerivedMark]
    opening_ties: int  # ties that wait in the first cell for a mark to carry them
    ask: dict[Winner, tuple[bool | None, ...]]  # the derived marks that each win would add; True is red


def draw_roads(results: Iterable[Winner]) -> Roads:
    winners = [Winner(result) for result in results]
    wins = [winner for winner in winners if winner is not Winner.TIE]
    ties = [0] * max(len(wins), 1)
    wins_so_far = 0
    for winner in winners:
        if winner is Winner.TIE:
            ties[max(wins_so_far - 1, 0)] += 1
        else:
            wins_so_far += 1
    big_eye, small, cockroach = (_derived_road(_streak_lengths(wins), lookback) for lookback in LOOKBACKS)
    return Roads(
        beads=[Bead(index // ROWS, index % ROWS, winner) for index, winner in enumerate(winners)],
        big=[BigMark(*cell, wins[index], ties[index]) for index, cell in enumerate(_lay_out(wins))],
        big_eye=big_eye,
        small=small,
        cockroach=cockroach,
        opening_ties=0 if wins else ties[0],
        ask={winner: _last_marks([*wins, winner]) for winner in (Winner.BANKER, Winner.PLAYER)},
    )


def _streak_lengths(marks: Iterable[object]) -> list[int]:
    return [len(list(streak)) for _, streak in groupby(marks)]


def _lay_out(marks: Iterable[object]) -> list[tuple[int, int]]:
    cells: list[tuple[int, int]] = []
    taken: set[tuple[int, int]] = set()
    start = -1
    for length in _streak_lengths(marks):
        start += 1
        while (start, 0) in taken:
            start += 1
        column, row = start, 0
        for _ in range(length):
            cells.append((column, row))
            taken.add((column, row))
            if column == start and row + 1 < ROWS and (column, row + 1) not in taken:
                row += 1
            else:
                column += 1
    return cells


def _is_red(lengths: Sequence[int], streak: int, depth: int, lookback: int) -> bool | None:
    if depth == 0:
        return lengths[streak - 1] == lengths[streak - 1 - lookback] if streak > lookback else None
    return lengths[streak - lookback] != depth if streak >= lookback else None


def _derived_road(lengths: Sequence[int], lookback: int) -> list[DerivedMark]:
    colours = [
        red
        for streak, length in enumerate(lengths)
        for depth in range(length)
        if (red := _is_red(lengths, streak, depth, lookback)) is not None
    ]
    return [DerivedMark(*cell, red) for cell, red in zip(_lay_out(colours), colours, strict=True)]


def _last_marks(wins: Sequence[Winner]) -> tuple[bool | None, ...]:
    lengths = _streak_lengths(wins)
    return tuple(_is_red(lengths, len(lengths) - 1, lengths[-1] - 1, lookback) for lookback in LOOKBACKS)
