"""Points for places, and teams' scores from them."""

from collections import defaultdict
from collections.abc import Mapping
from math import sqrt
from statistics import fmean


def points_for(places: Mapping[int, int]) -> dict[int, int]:
    """By player. Of `n`, place `k` scores 100 (n - k + 1) / n, rounded half up."""
    count = len(places)
    return {player: (200 * (count - place + 1) + count) // (2 * count) for player, place in places.items()}


def team_scores(points: Mapping[int, int], teams: Mapping[int, int | None]) -> dict[int, float]:
    """For one heat. Dividing by the root of its size gives every team the same spread, so size is no advantage."""
    mean = fmean(points.values()) if points else 0
    margins: defaultdict[int, list[float]] = defaultdict(list)
    for player, scored in points.items():
        if (team := teams.get(player)) is not None:
            margins[team].append(scored - mean)
    return {team: sum(margin) / sqrt(len(margin)) for team, margin in margins.items()}


def ranked(scores: Mapping[int, float]) -> dict[int, int]:
    """Places, best first. Equals share the better one."""
    firsts: dict[float, int] = {}
    in_order = sorted(scores, key=scores.__getitem__, reverse=True)
    return {key: firsts.setdefault(round(scores[key], 6), place) for place, key in enumerate(in_order, 1)}
