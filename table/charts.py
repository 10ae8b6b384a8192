"""Lays out a line chart of chip amounts for templates/parts/chart.html."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from table.rules.bets import CHIP
from table.services.common.formats import chips_text

LEFT, RIGHT, TOP, BOTTOM = 70, 590, 12, 188
STRETCHES = 260  # about one for every two pixels


class Line(NamedTuple):
    label: str
    points: str
    last: str


class Chart(NamedTuple):
    title: str
    lines: list[Line]
    ticks: list[tuple[int, str]]
    start: str
    end: str


def _outline(values: Sequence[int]) -> list[tuple[int, int]]:
    """The ends, and the highest and lowest of each stretch, so that a long line loses no peak and no fall."""
    width, kept = ceil(len(values) / STRETCHES), {0, len(values) - 1}
    for start in range(0, len(values), width):
        stretch = range(start, min(start + width, len(values)))
        kept |= {min(stretch, key=values.__getitem__), max(stretch, key=values.__getitem__)}
    return [(index, values[index]) for index in sorted(kept)]


def ticks(everything: Sequence[int]) -> range:
    """A few round amounts, from below the least to above the most."""
    rough = max(max(everything) - min(everything), 4 * CHIP) / 4
    step = next(int(size) for factor in (1, 2, 5, 10) if (size := factor * 10 ** floor(log10(rough))) >= rough)
    low = floor(min(everything) / step) * step
    high = max(ceil(max(everything) / step) * step, low + step)
    return range(low, high + 1, step)


def line_chart(title: str, series: Mapping[str, Sequence[int]], start: str, end: str) -> Chart:
    scale = ticks([value for values in series.values() for value in values])
    low, high = scale[0], scale[-1]

    def height(value: int) -> int:
        return round(BOTTOM - (value - low) / (high - low) * (BOTTOM - TOP))

    def points(values: Sequence[int]) -> str:
        gap = (RIGHT - LEFT) / max(len(values) - 1, 1)
        return " ".join(f"{LEFT + index * gap:.1f},{height(value)}" for index, value in _outline(values))

    lines = [Line(label, points(values), chips_text(values[-1])) for label, values in series.items()]
    return Chart(title, lines, [(height(tick), chips_text(tick)) for tick in scale], start, end)
