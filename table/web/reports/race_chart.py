"""Lays a race out for its template. It is in percent, so that its words keep their size on any screen."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from table import charts
from table.game.frames import parts
from table.rules.bets import CHIP
from table.services.common.formats import chips_text
from table.services.tournaments.story.shape import Race
from table.web.reports.report import Runner

LABEL_HEIGHT = 10.5
MOST_STEP_LABELS = 10
MOST_FIGURE_ROWS = 100


class Path(NamedTuple):
    who: parts.Named
    points: str
    dashes: int  # how many before it have the same colour
    end: float
    label: float  # near its end, and clear of the others


class RaceChart(NamedTuple):
    paths: list[Path]
    ticks: list[tuple[float, str]]
    steps: list[tuple[float, int]]
    figures: list[tuple[int, list[str]]]


def _spread(heights: Sequence[float]) -> list[float]:
    placed, order = list(heights), sorted(range(len(heights)), key=heights.__getitem__)
    lowest_free = 0.0
    for index in order:
        placed[index] = max(placed[index], lowest_free)
        lowest_free = placed[index] + LABEL_HEIGHT
    highest_free = 100.0
    for index in reversed(order):
        placed[index] = min(placed[index], highest_free)
        highest_free = placed[index] - LABEL_HEIGHT
    return placed


def _every(steps: Sequence[int], most: int) -> list[int]:
    """Indexes into a line, evenly apart and ending at its last."""
    return list(range(len(steps), 0, -ceil(len(steps) / most)))[::-1]


def lay_out(race: Race, runners: Sequence[Runner]) -> RaceChart:
    unit = 1 if race.rounds else CHIP  # points are drawn and written as whole chips are
    lines = [{index: value * unit for index, value in enumerate(line) if value is not None} for _, line in runners]
    ticks = charts.ticks([value for line in lines for value in line.values()])
    steps = [0, *race.steps]

    def x(index: int) -> float:
        return round(100 * steps[index] / steps[-1], 1)

    def y(value: int) -> float:
        return round(100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]), 1)

    ends = [y(line[max(line)]) for line in lines]
    paths: list[Path] = []
    colours: Counter[int] = Counter()
    for (who, _), line, end, label in zip(runners, lines, ends, _spread(ends), strict=True):
        points = " ".join(f"{x(index)},{y(value)}" for index, value in line.items())
        paths.append(Path(who, points, colours[who.colour], end, round(label, 1)))
        colours[who.colour] += 1
    return RaceChart(
        paths,
        [(y(tick), chips_text(tick)) for tick in ticks],
        [(x(index), steps[index]) for index in _every(race.steps, MOST_STEP_LABELS)],
        [
            (steps[index], [chips_text(line[index]) if index in line else "" for line in lines])
            for index in _every(race.steps, MOST_FIGURE_ROWS)
        ],
    )
